#pragma once

#include <cstdint>
#include <span>

#include "csp/core/past.hpp"
#include "csp/core/store.hpp"

namespace csp::detail {

/// What the engine needs of a store, and users do not.
struct StoreAccess {
  using Note = Store::Note;

  /// Keeps a step of a consistency algorithm, if an observer wants it.
  static void note(Store& store, Note step) {
    step.time = store.records_.size();
    if (store.noting_) store.notes_.push_back(step);
  }
  static void count_revisions(Store& store, std::uint64_t count = 1) { store.revisions_ += count; }

  /// Whether the variable has had its node, in a search that gives every variable one.
  [[nodiscard]] static bool is_past(const Store& store, Var var) {
    return store.decides_all_ && store.level_ > 0 && !store.open(var);
  }
  [[nodiscard]] static const Budget& budget(const Store& store) { return store.budget_; }

  /// The propagator that is running has reached its own fixed point, so its prunings need not wake
  /// it.
  static void rest(Store& store) { store.resting_ = store.propagator_; }

  /// For each bit i of `which`, removes from `vars[i]` each value v for which `masks[i]` has bit
  /// (v - shift) mod 64. The domains must be narrow, and it leaves no records.
  [[nodiscard]] static bool remove_masks(Store& store, const Var* vars, const std::uint64_t* masks,
                                         std::uint64_t which, Value shift);

  /// Takes ranges out of a domain for good, so only at level 0. They ascend and do not touch, and
  /// neither bound lies in one. The cost does not depend on their width.
  static void cut_gaps(Store& store, Var var, std::span<const Interval> gaps);

  /// The nearest value, from `value` upwards, that was not cut out with a gap.
  [[nodiscard]] static Value skip_gap(const Store& store, Var var, Value value) {
    return store.domain(var).wide ? store.holes_[var.index()].skip_gap(value) : value;
  }
  [[nodiscard]] static Value skip_gap(const Past& past, Var var, Value value) {
    return skip_gap(past.store_, var, value);
  }

  /// The greatest value in the domain that is at most `value`, which lies between the bounds.
  [[nodiscard]] static Value value_up_to(const Store& store, Term term, Value value) {
    return store.skip_down(term.var(), value - term.offset()) + term.offset();
  }

  /// The value with `position` smaller ones in the domain.
  [[nodiscard]] static Value value_at(const Store& store, Term term, std::uint64_t position);
};

}  // namespace csp::detail
