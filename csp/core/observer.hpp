#pragma once

#include <cstdint>
#include <span>

#include "csp/core/store.hpp"

namespace csp {

/// Watches a search. Giving one implies the search method, on one thread.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Whether to call `prune` and to give `fail` its causes. Recording them slows the search.
  [[nodiscard]] virtual bool wants_reasons() const { return false; }

  /// A node: the search is about to impose `branch`, with `depth` decisions then in force.
  virtual void decide(const Atom& /*branch*/, std::uint32_t /*depth*/) {}

  /// A domain narrowed, other than by a node's own branch, because of `causes`.
  virtual void prune(const Change& /*change*/, std::span<const Atom> /*causes*/) {}

  /// The node failed: `causes` force `conflict`, which is impossible.
  virtual void fail(const Change& /*conflict*/, std::span<const Atom> /*causes*/) {}

  /// The search went back to where `depth` decisions were in force.
  virtual void backtrack(std::uint32_t /*depth*/) {}

  virtual void solution(const Store& /*store*/) {}
};

}  // namespace csp
