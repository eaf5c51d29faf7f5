#pragma once

// Small tools that the propagators share.

#include <algorithm>
#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/core/propagator.hpp"

namespace csp::detail {

// Unlike the operators, these take values a little beyond any domain.
inline Atom at_or_above(Term term, Value value) { return atom(term, Relation::at_least, value); }
inline Atom at_or_below(Term term, Value value) { return atom(term, Relation::at_most, value); }
inline Atom other_than(Term term, Value value) { return atom(term, Relation::not_equal, value); }

/// The number, or one just beyond the values that a term can take.
inline Value saturate(Wide number) {
  return static_cast<Value>(std::clamp<Wide>(number, -2 * max_value - 1, 2 * max_value + 1));
}

/// What a change to a term's variable says of the term. Of a bound, as little as `past` allows.
inline Value needed_value(const Atom& change, Term term, const Past& past) {
  const Value slack = change.relation == Relation::at_most ? past.slack() : -past.slack();
  return change.value + term.offset() + slack;
}

// Operands, read from a Store or a Past. A number needs no watch and no cause.

template <typename Domains>
Value least(const Domains& domains, const Operand& x) {
  return x.term ? domains.min(*x.term) : x.number;
}

template <typename Domains>
Value greatest(const Domains& domains, const Operand& x) {
  return x.term ? domains.max(*x.term) : x.number;
}

[[nodiscard]] inline bool lift(Store& store, const Operand& x, Value value, Hint hint) {
  return x.term ? store.set_min(*x.term, value, hint) : value <= x.number || store.fail(hint);
}

[[nodiscard]] inline bool cap(Store& store, const Operand& x, Value value, Hint hint) {
  return x.term ? store.set_max(*x.term, value, hint) : value >= x.number || store.fail(hint);
}

inline void wake(Watches& watches, const Operand& x, Event event) {
  if (x.term) watches.wake(x.term->var(), event);
}

inline void cite(const Operand& x, Relation relation, Value value, std::vector<Atom>& causes) {
  if (x.term) causes.push_back(atom(*x.term, relation, value));
}

/// Facts too large for a hint, which is then their number. They go when the search backtracks.
template <typename Note>
class Notes {
 public:
  Hint add(Store& store, const Note& note) {
    notes_.resize(store.explains() ? static_cast<std::size_t>(size_.get()) : 0);
    notes_.push_back(note);
    if (store.explains()) store.set(size_, std::ssize(notes_));
    return static_cast<Hint>(notes_.size() - 1);
  }

  const Note& operator[](Hint hint) const { return notes_[hint]; }

 private:
  std::vector<Note> notes_;
  Trailed size_;
};

/// A propagator that writes its causes down at the time, because it could not work them out again
/// cheaply.
class EagerPropagator : public Propagator {
 public:
  bool explain(const Change& change, const Past& /*past*/, std::vector<Atom>& causes) const final {
    if (change.hint == unwritten) return false;
    const auto [start, end] = spans_[change.hint];
    causes.insert(causes.end(), atoms_.data() + start, atoms_.data() + end);
    return true;
  }

 protected:
  /// Calls `write(std::vector<Atom>&)` if the store explains.
  template <typename Write>
  Hint reason(Store& store, const Write& write) {
    if (!store.explains()) return unwritten;
    const auto start = static_cast<std::size_t>(size_.get());
    atoms_.resize(start);
    write(atoms_);
    store.set(size_, std::ssize(atoms_));
    return spans_.add(store, {start, atoms_.size()});
  }

  /// The hint for the default explanation.
  static constexpr Hint unwritten = UINT32_MAX;

 private:
  std::vector<Atom> atoms_;
  Trailed size_;
  Notes<std::pair<std::size_t, std::size_t>> spans_;
};

/// Makes costly reasoning skip more and more of its turns while it finds nothing.
class Backoff {
 public:
  [[nodiscard]] bool skips() { return waited_++ < pause_; }

  void note(bool pruned) {
    pause_ = pruned ? pause_ / 2 : std::min(2 * pause_ + 1, longest_pause);
    waited_ = 0;
  }

 private:
  static constexpr int longest_pause = 1023;

  int pause_ = 0;
  int waited_ = 0;
};

// Reasoning on two terms that may have to be equal.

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
