#pragma once

// Reasoning on two terms that may have to be equal.

#include "csp/constraints/detail/reasoning.hpp"

namespace csp::detail {

/// Whether the bounds, or the value of one that is fixed, show that the terms differ.
inline bool apart(const Store& store, Term x, Term y) {
  if (store.fixed(x)) return !store.contains(y, store.value(x));
  if (store.fixed(y)) return !store.contains(x, store.value(y));
  return store.max(x) < store.min(y) || store.max(y) < store.min(x);
}

inline void explain_apart(const Past& past, Term x, Term y, std::vector<Atom>& causes) {
  if (past.min(y) == past.max(y) && past.root(x).size() > 1) std::swap(x, y);
  if (past.min(x) == past.max(x)) {
    causes.insert(causes.end(), {past.assignment(x), other_than(y, past.min(x))});
    return;
  }
  if (past.max(y) < past.min(x)) std::swap(x, y);
  causes.insert(causes.end(), {at_or_below(x, past.max(x)), at_or_above(y, past.max(x) + 1)});
}

/// Takes from `to` what `from` lacks. While `to` has many values, only its bounds follow.
[[nodiscard]] inline bool copy_domain(Store& store, Term from, Term to, Hint hint) {
  constexpr std::uint64_t most_values = 4096;
  if (!store.set_min(to, store.min(from), hint) || !store.set_max(to, store.max(from), hint)) {
    return false;
  }
  const bool has_holes = store.size(from) < Interval{store.min(from), store.max(from)}.size();
  if (!has_holes || store.size(to) > most_values) return true;
  for (Value v = store.min(to); v <= store.max(to); v = store.next(to, v)) {
    if (!store.contains(from, v) && !store.remove(to, v, hint)) return false;
  }
  return true;
}

/// The cause of a change that `copy_domain` made.
inline Atom copied(const Atom& change, const Past& past, Term from, Term to) {
  return atom(from, change.relation, needed_value(change, to, past));
}

}  // namespace csp::detail
