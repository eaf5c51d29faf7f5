#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "csp/core/detail/guide.hpp"
#include "csp/core/observer.hpp"
#include "csp/model/model.hpp"
#include "csp/search/phase.hpp"
#include "csp/search/strategy.hpp"

namespace csp::detail {

/// The part of a declaration of interchangeable values that the model's structure bears out.
///
/// Values that no decision in force mentions are alike, so the search tries only the least of
/// them, and a refutation of that one refutes them all (Van Hentenryck et al., 2003).
struct Interchange {
  /// By variable index. Empty when nothing is interchangeable.
  std::vector<bool> members;
  /// Ascending.
  std::vector<Value> values;
  /// A common upper bound on the members makes lower values better than higher ones. The same rule
  /// then keeps a solution and an optimum, but says nothing about the count.
  bool bounded_above = false;

  /// Where a member's value stands in `values`, or -1.
  [[nodiscard]] std::ptrdiff_t position(Var var, Value value) const {
    if (members.empty() || !members[var.index()]) return -1;
    const auto found = std::lower_bound(values.begin(), values.end(), value);
    return found != values.end() && *found == value ? found - values.begin() : -1;
  }
};

Interchange verify_interchange(const Model& model);

/// The parts that one search is put together from.
struct Setup {
  Strategy strategy;
  VarOrder var_order;
  ValueOrder value_order;
  std::uint64_t seed = 0;
  /// Without learning, only for `solve`.
  bool restarts = false;
  /// After a restart, every other run takes its values in this order.
  std::optional<ValueOrder> restart_value_order;
  Interchange interchange;
  /// Whether one tree must hold all variables, as a textbook or an observer expects. Otherwise
  /// components are searched apart and a count is cut into units.
  bool one_tree = false;
  Observer* observer = nullptr;

  /// The user's phases come first, and there are `own_phases` of those.
  std::vector<Phase> phases;
  std::size_t own_phases = 0;
  /// If so, the two orders are never asked.
  bool phases_cover_all = false;
  Obedience obedience = Obedience::always;
  /// Whether a learning search decides on its most active atoms.
  bool by_activity = false;
  bool favours_neighbourhoods = false;
  /// If set, it makes a propagator that also says where to branch. Only for a learning search.
  std::unique_ptr<Guide> (*make_guide)(const Model&) = nullptr;
  /// Atoms to impose at the root, and atoms that a learning search takes as its first decisions.
  std::vector<Atom> premises;
  std::vector<Atom> assumptions;
  /// By variable, unless it is empty: whether the variable tells solutions apart.
  std::vector<bool> distinct;

  [[nodiscard]] bool learns() const { return strategy.look_back == LookBack::learning; }
  [[nodiscard]] bool jumps() const {
    return !learns() && strategy.look_back != LookBack::chronological;
  }
  [[nodiscard]] bool two_way() const { return strategy.branching == Branching::two_way; }
  [[nodiscard]] bool limits_discrepancies() const {
    return strategy.traversal == Traversal::limited_discrepancy;
  }
  /// Whether a restart forgets what was crossed out at the top. With one branch a value, nothing
  /// has propagated that.
  [[nodiscard]] bool starts_over() const {
    return limits_discrepancies() || (restarts && !two_way());
  }
};

/// 1, 1, 2, 1, 1, 2, 4, ... times a unit (Luby, Sinclair and Zuckerman, 1993). The terms grow
/// without bound, so a search that restarts by them stays complete.
class Luby {
 public:
  explicit Luby(std::uint64_t unit) : unit_(unit) {}

  std::uint64_t next() {
    const auto term = unit_ * length_;
    // Knuth's "reluctant doubling" yields the sequence.
    const bool peak = (round_ & (~round_ + 1)) == length_;
    round_ += peak ? 1 : 0;
    length_ = peak ? 1 : 2 * length_;
    return term;
  }

 private:
  std::uint64_t unit_;
  std::uint64_t round_ = 1;
  std::uint64_t length_ = 1;
};

/// The restart policy. A search is a row of *runs* from the top of the tree, and each ends at some
/// count of failures, or on request.
class Restarts {
 public:
  static constexpr std::uint64_t never = UINT64_MAX;

  explicit Restarts(bool enabled) : enabled_(enabled), end_(enabled ? lengths_.next() : never) {}

  void request() { requested_ = enabled_; }
  [[nodiscard]] bool requested() const { return requested_; }
  [[nodiscard]] bool due(std::uint64_t failures) const { return requested_ || failures >= end_; }
  /// The number of runs that have used up their length.
  [[nodiscard]] std::uint64_t count() const { return count_; }

  /// The run ends where the brancher wants. If that has no wish, it gets the next Luby length, or
  /// the rest of one that a request cut short.
  void begin_run(std::uint64_t failures, std::optional<std::uint64_t> wanted_end) {
    const bool cut_short = std::exchange(requested_, false);
    if (wanted_end) {
      end_ = *wanted_end;
    } else if (!cut_short) {
      end_ = failures + lengths_.next();
      ++count_;
    }
  }

 private:
  Luby lengths_{100};
  bool enabled_;
  bool requested_ = false;
  std::uint64_t end_;
  std::uint64_t count_ = 0;
};

}  // namespace csp::detail
