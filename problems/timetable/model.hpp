#pragma once

#include "csp/csp.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable {

/// The first variables are the events, in order. The value of one is the cell where its event
/// starts, or one past the last cell if that is unplaced. The model's grid has a band a day, a row
/// a period and a column a room, and perhaps a last column for any number of events without a room.
/// Its cost is that of `score`. Throws Error as `validate` does.
csp::Model model(const Problem& problem);

/// Where a solution of the problem's model puts each event.
Timetable timetable_of(const Problem& problem, const csp::Solution& solution);

}  // namespace ferz::timetable
