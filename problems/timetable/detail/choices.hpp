#pragma once

#include "problems/timetable/model.hpp"

namespace ferz::timetable::detail {

/// The placed events as choices in the problem's model, for local search to start from.
std::vector<csp::Choice> choices_of(const Problem& problem, const csp::Model& model,
                                    const Timetable& timetable);

}  // namespace ferz::timetable::detail
