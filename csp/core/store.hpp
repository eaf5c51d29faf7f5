#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "csp/base/detail/var_registry.hpp"
#include "csp/core/change.hpp"
#include "csp/core/detail/holes.hpp"
#include "csp/core/detail/stack.hpp"

namespace csp {

class Budget;

namespace detail {
class Space;
struct StoreAccess;
}  // namespace detail

/// A number in a propagator's own state that the search restores on backtracking. Change it with
/// `Store::set`, and do not move it afterwards.
class Trailed {
 public:
  explicit Trailed(std::int64_t value = 0) : value_(value) {}
  [[nodiscard]] std::int64_t get() const { return value_; }

 private:
  friend class Store;
  std::int64_t value_;
};

/// The domains at one node of the search, as propagators, orders and observers see them.
///
/// Each narrowing returns false if it would empty the domain; the propagator then returns false
/// too. Values passed in must lie within +-4 * max_value.
class Store {
 public:
  [[nodiscard]] std::size_t variable_count() const { return domains_.size(); }
  [[nodiscard]] Var variable(std::size_t index) const { return registry_[index]; }

  /// The number of decisions in force.
  [[nodiscard]] std::uint32_t level() const { return level_; }

  [[nodiscard]] Value min(Term term) const { return domain(term).min + term.offset(); }
  [[nodiscard]] Value max(Term term) const { return domain(term).max + term.offset(); }
  [[nodiscard]] std::uint64_t size(Term term) const { return domain(term).size; }
  [[nodiscard]] bool fixed(Term term) const { return size(term) == 1; }
  /// The value of a fixed term.
  [[nodiscard]] Value value(Term term) const { return min(term); }

  /// Whether the search has yet to branch on the variable. Textbook strategies spend a node even
  /// on a variable with one value left; the default strategy does not.
  [[nodiscard]] bool open(Var var) const {
    return decides_all_ ? !domain(var).decided : !fixed(var);
  }

  [[nodiscard]] bool contains(Term term, detail::Whole number) const {
    const Domain& d = domain(term);
    const Value value = number - term.offset();
    return d.may_contain(value) && !(d.wide && holes_[term.var().index()].contains(value));
  }

  /// Whether the atom holds for every value that is left.
  [[nodiscard]] bool entails(const Atom& atom) const {
    if (atom.relation == Relation::not_equal) return !contains(atom.var, atom.value);
    return atom.holds(min(atom.var)) && atom.holds(max(atom.var));
  }

  /// Bounds that hold at every node, so that an explanation need not mention them.
  [[nodiscard]] Interval root(Term term) const {
    const Interval range = root_[term.var().index()];
    return {range.min + term.offset(), range.max + term.offset()};
  }

  /// The least value above `value`, or `max(term) + 1` when there is none.
  [[nodiscard]] Value next(Term term, Value value) const {
    const Domain& d = domain(term);
    value -= term.offset();
    if (value >= d.max) return d.max + 1 + term.offset();
    return (value < d.min ? d.min : skip_up(term.var(), value + 1)) + term.offset();
  }

  // The narrowings. `Propagator::explain` gets the hint back.

  [[nodiscard]] bool remove(Term term, detail::Whole number, Hint hint = 0) {
    const Value value = number - term.offset();
    return !domain(term).may_contain(value) || remove_candidate(term.var(), value, hint);
  }

  /// The same for each of the terms in turn, and faster.
  [[nodiscard]] bool remove_from_all(std::span<const Term> terms, Value value, Hint hint = 0);
  [[nodiscard]] bool remove_from_all(std::span<const Var> vars, Value value, Hint hint = 0);

  [[nodiscard]] bool set_min(Term term, detail::Whole value, Hint hint = 0) {
    return value <= min(term) || narrow(atom(term, Relation::at_least, value), hint);
  }

  [[nodiscard]] bool set_max(Term term, detail::Whole value, Hint hint = 0) {
    return value >= max(term) || narrow(atom(term, Relation::at_most, value), hint);
  }

  [[nodiscard]] bool fix(Term term, detail::Whole value, Hint hint = 0) {
    return (fixed(term) && value == min(term)) || narrow(atom(term, Relation::equal, value), hint);
  }

  /// Makes any atom true.
  [[nodiscard]] bool impose(const Atom& atom, Hint hint = 0);

  /// Fails with a hint for the explanation. Always returns false.
  [[nodiscard]] bool fail(Hint hint);

  void set(Trailed& number, std::int64_t value) {
    numbers_.push_back({&number.value_, number.value_});
    number.value_ = value;
  }

  /// Whether a limit has ended the run. A propagator in a long loop then returns false.
  [[nodiscard]] bool stopping() const;

  /// Whether prunings may have to be explained later. If not, notes for that are wasted.
  [[nodiscard]] bool explains() const { return recording_; }

  /// Adds to the `checks` of the statistics.
  void count_checks(std::uint64_t checks = 1) { checks_ += checks; }

 private:
  // All below serves detail::Space, which adds the levels and the propagators.

  struct Domain {
    Value min;
    Value max;
    std::uint64_t size;
    /// Value v is bit v mod 64. Only bits between the bounds count; a wide domain keeps all set.
    std::uint64_t bits;
    std::uint32_t saved_at;
    bool wide;
    bool decided;
    std::uint8_t watched;
    std::uint8_t pending;

    [[nodiscard]] bool may_contain(Value value) const {
      const bool inside =
          static_cast<std::uint64_t>(value - min) <= static_cast<std::uint64_t>(max - min);
      // One branch and not two: in an all-different its outcome is close to random.
      return (static_cast<std::uint64_t>(inside) & bits >> (value & 63)) != 0;
    }
  };

  struct SavedDomain {
    Domain domain;
    std::uint32_t var;
  };

  struct SavedNumber {
    std::int64_t* place;
    std::int64_t value;
  };

  static constexpr std::uint32_t none = UINT32_MAX;

  /// A change, with what explaining it needs. Kept only while `recording_`.
  struct Record {
    Change change;
    std::uint32_t propagator;
    std::uint32_t level;
    /// The variable's record before this one, the last before this that moved a bound, and its
    /// bounds at that time.
    std::uint32_t previous;
    std::uint32_t previous_move;
    Interval before;
    /// Its last move in an earlier stretch of the records. Around a cycle of constraints a bound
    /// can creep by thousands of moves, which are then searched by leaps.
    std::uint32_t far_move;
  };

  /// A step of a consistency algorithm, which came before record number `time`. Only for observers.
  struct Note {
    enum class Kind : std::uint8_t { enqueue, revise, suppose };

    Kind kind;
    Var var;
    Var against;
    Value value = 0;
    std::size_t time = 0;
  };

  friend class detail::Space;
  friend struct detail::StoreAccess;
  friend class Past;

  Store(const detail::VarRegistry& registry, std::span<const Interval> domains,
        const Budget& budget);

  [[nodiscard]] const Domain& domain(Term term) const { return domains_[term.var().index()]; }

  [[nodiscard]] Value skip_up(Var var, Value value) const {
    const Domain& d = domain(var);
    if (d.wide) return holes_[var.index()].skip_up(value);
    return value + std::countr_zero(std::rotr(d.bits, static_cast<int>(value & 63)));
  }

  [[nodiscard]] Value skip_down(Var var, Value value) const {
    const Domain& d = domain(var);
    if (d.wide) return holes_[var.index()].skip_down(value);
    return value - std::countl_zero(std::rotl(d.bits, static_cast<int>(63 - (value & 63))));
  }

  /// Whether the value was ever removed on its own or with a gap, and not only cut off by a bound.
  [[nodiscard]] bool punched(Var var, Value value) const {
    const Domain& d = domain(var);
    return d.wide ? holes_[var.index()].contains(value) : (d.bits >> (value & 63) & 1) == 0;
  }

  /// The record that made a hole, or `none` if no record in force did. That of a gap is of the
  /// root, and counts as none.
  [[nodiscard]] std::uint32_t hole_record(Var var, Value value) const;

  bool remove_candidate(Var var, Value value, Hint hint);
  template <typename Item>
  bool remove_from_each(std::span<const Item> items, Value value, Hint hint);
  bool narrow(const Atom& atom, Hint hint);
  bool wipe_out(const Atom& atom, Hint hint);
  /// Saves and records the atom's domain, and returns it for changing.
  Domain& edit(const Atom& atom, Hint hint);
  void record(const Atom& atom, Hint hint);

  void raise(Domain& d, Var var, unsigned events) {
    events &= d.watched;
    changed_.push_if(static_cast<int>(events != 0) > static_cast<int>(d.pending != 0), var);
    d.pending = static_cast<std::uint8_t>(d.pending | events);
  }

  const Budget& budget_;
  detail::VarRegistry registry_;
  std::span<const Interval> root_;
  std::vector<Domain> domains_;
  std::vector<detail::Holes> holes_;
  /// The variables whose watchers have not yet heard of a change.
  detail::Stack<Var> changed_;

  std::uint32_t level_ = 0;
  detail::Stack<SavedDomain> saved_;
  std::vector<Choice> punched_;
  std::vector<SavedNumber> numbers_;

  bool decides_all_ = false;
  bool recording_ = false;
  Cause cause_ = Cause::premise;
  std::uint32_t propagator_ = none;
  /// A propagator that made all the changes not yet heard of, and need not hear of them.
  std::uint32_t resting_ = none;
  std::vector<Record> records_;
  std::vector<std::uint32_t> last_record_;
  /// By variable: where its first value stands in `hole_records_`, if it has a place there yet.
  struct HolePlaces {
    Interval values;
    std::size_t start = 0;

    [[nodiscard]] std::size_t of(Value value) const {
      return start + static_cast<std::size_t>(value - values.min);
    }
  };
  std::vector<HolePlaces> hole_places_;
  /// The last record that removed each value, which backtracking may have undone.
  std::vector<std::uint32_t> hole_records_;
  Change conflict_;
  std::uint64_t checks_ = 0;
  std::uint64_t revisions_ = 0;
  bool noting_ = false;
  std::vector<Note> notes_;
};

}  // namespace csp
