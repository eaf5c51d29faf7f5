#pragma once

#include "csp/csp.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable {

/// The grid of the model: a band a day, a row a period, and a column a room. If some event needs no
/// room, a last column holds any number of those.
csp::Grid grid(const Problem& problem);

/// One variable an event, in order. Its value is the cell where the event starts, or one past the
/// last cell if it is unplaced. The model's cost is that of `score`. Throws Error as `validate`
/// does.
csp::Model model(const Problem& problem);

Timetable timetable_of(const Problem& problem, const csp::Solution& solution);

}  // namespace ferz::timetable
