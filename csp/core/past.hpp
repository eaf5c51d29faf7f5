#pragma once

#include <cstddef>

#include "csp/core/store.hpp"

namespace csp {

/// The domains as they were just before a change. An explanation must argue from these: what the
/// search learnt later cannot have been a cause.
class Past {
 public:
  [[nodiscard]] Value min(Term term) const { return bounds(term.var()).min + term.offset(); }
  [[nodiscard]] Value max(Term term) const { return bounds(term.var()).max + term.offset(); }
  [[nodiscard]] bool contains(Term term, Value value) const;

  [[nodiscard]] Interval root(Term term) const { return store_.root(term); }

  [[nodiscard]] bool entails(const Atom& atom) const {
    if (atom.relation == Relation::not_equal) return !contains(atom.var, atom.value);
    const Interval range = bounds(atom.var);
    return atom.holds(range.min) && atom.holds(range.max);
  }

  /// If the change is a bound, causes that force a bound weaker by this much will do. Weaker causes
  /// make more general nogoods.
  [[nodiscard]] Value slack() const { return slack_; }

  /// The atom that says which value a fixed term had.
  [[nodiscard]] Atom assignment(Term term) const {
    return {term.var(), Relation::equal, bounds(term.var()).min};
  }

 private:
  friend class detail::Space;
  friend struct detail::StoreAccess;

  /// The store before its change number `time`.
  Past(const Store& store, std::size_t time, Value slack)
      : store_(store), time_(time), slack_(slack) {}

  [[nodiscard]] Interval bounds(Var var) const {
    Interval result{store_.min(var), store_.max(var)};
    const auto& records = store_.records_;
    const auto is_later = [&](std::uint32_t at) { return at != Store::none && at >= time_; };
    for (auto at = newest(var); is_later(at);) {
      result = records[at].before;
      at = is_later(records[at].far_move) ? records[at].far_move : records[at].previous_move;
    }
    return result;
  }

  [[nodiscard]] std::uint32_t newest(Var var) const {
    return store_.recording_ ? store_.last_record_[var.index()] : Store::none;
  }

  const Store& store_;
  std::size_t time_;
  Value slack_;
};

}  // namespace csp
