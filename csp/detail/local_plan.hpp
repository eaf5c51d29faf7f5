#pragma once

#include <optional>

#include "csp/base/detail/stop.hpp"
#include "csp/local/local_options.hpp"
#include "csp/options.hpp"

namespace csp::detail {

/// Serves `solve` for a model that has costs or suits local search, and when that is forced. Local
/// and complete search then take turns. Returns nothing for a call that `Plan` serves alone.
std::optional<SolveResult> solve_with_local(const Model& model, const Options& options,
                                            const LocalOptions& local, Stop& stop);

}  // namespace csp::detail
