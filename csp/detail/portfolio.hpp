#pragma once

#include <span>

#include "csp/detail/plan.hpp"

namespace csp::detail {

/// Runs a stage of the plan whose turns all work on the model at once, until the incumbent is
/// settled or the budget is spent. Each keeps its state, and the next thread that is free takes the
/// one that is furthest behind its share. The shares follow what each has achieved lately.
///
/// `by_clock` measures their time, where else it is estimated in a way that repeats exactly. It
/// also ends if the first turn runs out of room for its records.
Stats run_portfolio(const Model& model, const Setup& learning, std::span<const Turn> turns,
                    bool by_clock, const Run& run, Incumbent& incumbent);

}  // namespace csp::detail
