#pragma once

#include <optional>

#include "csp/base/budget.hpp"
#include "csp/solve.hpp"

namespace csp::detail {

/// If `solve` is to treat the model's wishes as an objective: a copy without costs, whose objective
/// is what users see of the original's, with its costs. Its further variables come last, and are
/// functions of the others, so each solution stays one solution.
std::optional<Model> with_penalties(const Model& model, const Options& options,
                                    const LocalOptions& local);

/// Solves that copy, and gives the answer and the callbacks in terms of the model.
SolveResult solve_with_penalties(const Model& model, const Model& restated, Options options,
                                 const LocalOptions& local, const Budget& budget);

}  // namespace csp::detail
