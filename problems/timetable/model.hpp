#pragma once

#include "csp/csp.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable {

/// The grid of the model: a band a day, a row a period, and a column a room. If some event needs no
/// room, a last column holds any number of those.
csp::Grid grid(const Problem& problem);

/// The first variables are the events, in order. The value of one is the cell where its event
/// starts, or one past the last cell if that is unplaced. The model's cost is that of `score`.
/// Throws Error as `validate` does.
csp::Model model(const Problem& problem);

Timetable timetable_of(const Problem& problem, const csp::Solution& solution);

/// The placed events as choices in the problem's model, for local search to start from.
std::vector<csp::Choice> choices_of(const Problem& problem, const csp::Model& model,
                                    const Timetable& timetable);

}  // namespace ferz::timetable
