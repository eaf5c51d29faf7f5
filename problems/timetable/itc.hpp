#pragma once

#include "problems/common/lines.hpp"
#include "problems/timetable/score.hpp"

namespace ferz::timetable {

// Curriculum-based course timetabling, track 3 of the International Timetabling Competition 2007.
// The readers throw Error with the file and the line.

/// Reads a `.ctt` file. Each lecture becomes an event named after its course, and each course,
/// teacher and curriculum a resource. The rules are the competition's.
Problem read_itc(Lines& lines);

/// `COURSE ROOM DAY PERIOD` for each lecture, with days and periods from 0.
std::string itc_solution(const Problem& problem, const Timetable& timetable);

/// Reads those lines, in any order.
Given read_itc_solution(Lines& lines, const Problem& problem);

}  // namespace ferz::timetable
