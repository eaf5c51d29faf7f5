#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "csp/base/detail/run.hpp"
#include "csp/base/result.hpp"
#include "csp/model/detail/incumbent.hpp"
#include "csp/parallel/detail/count_job.hpp"
#include "csp/search/detail/solver.hpp"

namespace csp::detail {

/// A search tree cut into the subtrees below a frontier of nodes. Its numbers name every decision
/// of the cut, so they mean the same subtrees under any propagators and orders.
class Subtrees {
 public:
  /// Splits the node with the most assignments left until there are enough subtrees, or all are
  /// small. The solver must branch two ways on values. If the run stops, the cut is incomplete.
  Subtrees(Solver& solver, std::span<const Var> scope, bool fine);
  /// From the `numbers` of another. Throws `OtherCut`.
  Subtrees(const Model& model, const Recipe& recipe);

  /// Whether threads would gain from a cut at the solver's node.
  static bool worth_cutting(const Solver& solver, std::span<const Var> scope);

  [[nodiscard]] std::size_t size() const { return leaves_.size(); }
  [[nodiscard]] std::vector<Step> path(std::size_t subtree) const {
    return path_to(leaves_[subtree]);
  }
  /// How many splits there are; the node, variable and value of each; and each subtree's node.
  [[nodiscard]] std::vector<std::int64_t> numbers() const;
  [[nodiscard]] const Stats& cost() const { return cost_; }

 private:
  /// The root is node 0. Split k makes node 2k + 1 by its decision, and 2k + 2 by the refutation.
  struct Split {
    std::size_t node;
    Atom decision;
  };

  [[nodiscard]] std::vector<Step> path_to(std::size_t node) const;

  std::vector<Split> splits_;
  std::vector<std::size_t> leaves_;
  Stats cost_{.nodes = 0, .failures = 0};
};

// The three goals of the search method. No domain of the model may be empty.

/// Searches for one solution or, by branch and bound, the best, and tells the incumbent what it
/// finds and proves. The arguments must outlive it.
class Pursuit {
 public:
  Pursuit(const Model& model, const Setup& setup, const Budget& budget, Incumbent& incumbent);

  /// Goes on to the next solution, for at most so many nodes. Returns false once it has come to the
  /// end, or has had to stop.
  bool advance(std::uint64_t nodes = UINT64_MAX);

  [[nodiscard]] const Solver& solver() const { return solver_; }

 private:
  void begin_scope();

  const Model& model_;
  const Setup& setup_;
  Incumbent& incumbent_;
  /// The components that are left, the next one last.
  std::vector<std::vector<Var>> scopes_;
  Solver solver_;
  std::vector<Value> values_;
  Cost to_beat_ = Incumbent::none;
  std::uint64_t dive_end_ = 0;
};

/// The atom that says that a solution costs at most so much. The model has an objective.
Atom costs_at_most(const Model& model, const Incumbent& incumbent, Cost cost);

/// Gives the incumbent the solution that the store holds.
void offer_solution(const Model& model, const Store& store, Incumbent& incumbent);

/// Passes each solution on. Returns `solved` or `infeasible` only if it came to the end.
CountResult search_solutions(const Model& model, const Setup& setup, const Budget& budget,
                             const Sink& sink);

/// Its numbers are those of `Subtrees`.
inline constexpr std::string_view subtrees_scheme = "subtrees";

/// The count of one component, cut finely or as a recipe says. The model and the setup must outlive
/// it. If the run stops, the job is incomplete.
std::unique_ptr<CountJob> subtree_job(const Model& model, const Setup& setup,
                                      std::span<const Var> scope, const Recipe* recipe,
                                      const Budget& budget);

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
