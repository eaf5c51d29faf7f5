#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "csp/base/count.hpp"
#include "csp/core/store.hpp"

namespace csp {

/// Watches a search. Giving one implies the search method, on one thread.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Whether to call `checked`, `prune` and `blame`, and to give `fail` its causes. Recording them
  /// slows the search.
  [[nodiscard]] virtual bool wants_reasons() const { return false; }

  /// A node: the search is about to impose `branch`, with `depth` decisions then in force.
  virtual void decide(const Atom& /*branch*/, std::uint32_t /*depth*/) {}

  /// Propagation has ended, and the search has made `total` checks. Its prunings follow.
  virtual void checked(std::uint64_t /*total*/) {}

  /// A domain narrowed, other than by a node's own branch, because of `causes`.
  virtual void prune(const Change& /*change*/, std::span<const Atom> /*causes*/) {}

  /// The node failed: `causes` force `conflict`, which is impossible.
  virtual void fail(const Change& /*conflict*/, std::span<const Atom> /*causes*/) {}

  /// A strategy that jumps blames a dead end on these decisions, oldest first. The `backtrack`
  /// that follows undoes the last of them, and all decisions since.
  virtual void blame(std::span<const Atom> /*decisions*/) {}

  /// A learning search has found that these atoms hold in no solution that is yet to come. The
  /// `backtrack` that follows goes to where all but the first do, and the next node is the negation
  /// of that one.
  virtual void learn(std::span<const Atom> /*nogood*/) {}

  /// The search went back to where `depth` decisions were in force.
  virtual void backtrack(std::uint32_t /*depth*/) {}

  /// Every variable of the store is fixed.
  virtual void solution(const Store& /*store*/) {}

  /// No branch is left. A search that ends at a solution or a limit never says so.
  virtual void exhausted() {}

  // The work of a consistency algorithm, in order among the prunings, if it `wants_reasons`.

  /// The arc from `var` to `against` joins the end of the queue.
  virtual void enqueue_arc(Var /*var*/, Var /*against*/) {}
  /// The first arc leaves the queue, and each value of `var` now looks for a support in `against`.
  virtual void revise_arc(Var /*var*/, Var /*against*/) {}
  /// Singleton consistency supposes the atom. If that fails, the next pruning is its negation.
  virtual void suppose(const Atom& /*atom*/) {}

  // Searches that are not simply depth first.

  /// All since the root is undone, what was crossed out there too. A limited discrepancy search may
  /// now leave the value order so many times on a path.
  virtual void start_over(std::optional<std::uint64_t> /*discrepancies*/) {}
  /// After a `backtrack`: the other values would take a discrepancy too many, and are left untried.
  virtual void out_of_discrepancies() {}
  /// Min-conflicts gives a variable a value, which breaks constraints together with `clashes`. So
  /// many constraints are now broken in all.
  virtual void reassign(const Atom& /*assignment*/, std::span<const Atom> /*clashes*/,
                        std::uint64_t /*broken*/) {}

  // How a count follows from the solutions.

  /// The last solution is counted so many times, once for each renaming of interchangeable values.
  virtual void stands_for(const Count& /*solutions*/) {}
  /// The solutions fall into so many classes under a group of so many symmetries.
  virtual void classified(const Count& /*classes*/, std::uint64_t /*symmetries*/) {}
};

}  // namespace csp
