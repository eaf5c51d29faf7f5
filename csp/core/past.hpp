#pragma once

#include <cstddef>

#include "csp/core/store.hpp"

namespace csp {

/// The domains as they were just before a change. An explanation must argue from these: what the
/// search learnt later cannot have been a cause.
class Past {
 public:
  /// The store before its change number `time`.
  Past(const Store& store, std::size_t time) : store_(store), time_(time) {}

  [[nodiscard]] Value min(Term term) const { return bounds(term.var()).min + term.offset(); }
  [[nodiscard]] Value max(Term term) const { return bounds(term.var()).max + term.offset(); }
  [[nodiscard]] bool contains(Term term, Value value) const;

  /// The atom that says which value a fixed term had.
  [[nodiscard]] Atom assignment(Term term) const {
    return {term.var(), Relation::equal, bounds(term.var()).min};
  }

 private:
  [[nodiscard]] Interval bounds(Var var) const;
  [[nodiscard]] std::uint32_t newest(Var var) const;

  const Store& store_;
  std::size_t time_;
};

}  // namespace csp
