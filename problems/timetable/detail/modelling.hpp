#pragma once

#include "problems/timetable/detail/conflicts.hpp"
#include "problems/timetable/model.hpp"

namespace ferz::timetable::detail {

/// `model`, for a problem that is known to be valid.
csp::Model model_of_valid(const Problem& problem, const ConflictGraph& conflicts,
                          const csp::Budget& budget);

/// The placed events as choices in the problem's model, for local search to start from.
std::vector<csp::Choice> choices_of(const Problem& problem, const csp::Model& model,
                                    const Timetable& timetable);

/// What local search makes of a start within the budget, which also gives the options' limits.
/// Nothing if that is no valid timetable.
std::optional<Timetable> searched_locally(const Problem& problem, const Timetable& start,
                                          const csp::Budget& budget, csp::Options options,
                                          bool stay_near_start);

}  // namespace ferz::timetable::detail
