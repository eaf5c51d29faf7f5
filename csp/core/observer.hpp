#pragma once

#include <cstdint>
#include <span>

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
};

}  // namespace csp
