#pragma once

#include "problems/common/lines.hpp"
#include "problems/timetable/score.hpp"

namespace ferz::timetable {

// The exam sessions of Carter, Laporte and Lee (1996). Exams are numbers, so 0007 is 7. The readers
// throw Error with the file and the line.

/// Reads a `.stu` file, whose lines are each one student's exams. Each exam becomes an event, and
/// each student who sits any a resource. Carter's cost is the problem's over the number of those.
///
/// `exams`, if not null, is the `.crs` file, whose lines are `EXAM ENROLMENT`. The two must agree.
Problem read_toronto(Lines& students, Lines* exams, int periods);

/// `EXAM PERIOD` for each exam, with periods from 1.
std::string toronto_solution(const Problem& problem, const Timetable& timetable);

/// Reads those lines, in any order.
Given read_toronto_solution(Lines& lines, const Problem& problem);

}  // namespace ferz::timetable
