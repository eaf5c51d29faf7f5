#pragma once

#include <functional>
#include <memory>
#include <span>

#include "csp/base/result.hpp"
#include "csp/base/run.hpp"
#include "csp/search/incumbent.hpp"
#include "csp/search/solver.hpp"

namespace csp::detail {

// The three goals of the search method. No domain of the model may be empty.

/// Searches for one solution or, by branch and bound, the best, until the incumbent is settled.
Stats search_solve(const Model& model, const Setup& setup, const Stop& stop, Incumbent& incumbent);

/// The same with a learning search on each thread. The first to settle it stops the run.
Stats search_in_portfolio(const Model& model, const Setup& setup, const Run& run,
                          Incumbent& incumbent);

/// Passes each solution on. Returns `solved` or `infeasible` only if it came to the end.
CountResult search_solutions(const Model& model, const Setup& setup, const Stop& stop,
                             const Sink& sink);

/// Counts the solutions of one component after another.
class SearchCounter {
 public:
  SearchCounter(const Model& model, const Setup& setup, const Run& run);

  /// With `setup.one_tree`, the scope must hold all variables, and there is only one call.
  CountResult count(std::span<const Var> scope);

  /// The cost of all calls, which their own results leave out.
  [[nodiscard]] Stats stats() const;

 private:
  const Model& model_;
  const Setup& setup_;
  const Run& run_;
  Solver solver_;
  Stats unit_cost_;
};

}  // namespace csp::detail
