// The rules and their explanations are those of Francis and Stuckey (2014). A position is
// *required* once it cannot point to itself; in a circuit all are.

#include <numeric>

#include "csp/constraints/all_different.hpp"
#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/sequence.hpp"

namespace csp {
namespace {

/// It counts on an all-different beside it.
class OneCycle final : public detail::EagerPropagator {
 public:
  explicit OneCycle(std::span<const Term> next)
      : next_(next), entered_(next.size()), path_of_(next.size()), order_(next.size()) {}

  void attach(Watches& watches) override {
    for (const Term term : next_) watches.wake(term.var(), Event::domain);
    watches.run_last();
  }

  bool propagate(Store& store) override {
    std::fill(entered_.begin(), entered_.end(), false);
    std::fill(path_of_.begin(), path_of_.end(), nowhere);
    for (Hint i = 0; i < size(); ++i) {
      if (leaves(store, i)) entered_[successor(store, i)] = true;
    }
    // Paths are walked from their starts, so what is left for the second round are cycles.
    for (const bool entered : {false, true}) {
      for (Hint i = 0; i < size(); ++i) {
        if (entered_[i] != entered || path_of_[i] != nowhere || !leaves(store, i)) continue;
        if (!follow_path(store, i)) return false;
      }
    }
    const Hint root = required_outside(store, nowhere - 1);
    return root == nowhere || (connect(store, root, true) && connect(store, root, false));
  }

 private:
  static constexpr Hint nowhere = UINT32_MAX;

  [[nodiscard]] Hint size() const { return static_cast<Hint>(next_.size()); }

  [[nodiscard]] Hint successor(const Store& store, Hint i) const {
    return static_cast<Hint>(store.value(next_[i]));
  }

  /// Whether the position is fixed to another one.
  [[nodiscard]] bool leaves(const Store& store, Hint i) const {
    const Value value = store.min(next_[i]);
    return store.fixed(next_[i]) && value != i && value >= 0 && value < size();
  }

  [[nodiscard]] Hint required_outside(const Store& store, Hint path) const {
    for (Hint i = 0; i < size(); ++i) {
      if (path_of_[i] != path && !store.contains(next_[i], i)) return i;
    }
    return nowhere;
  }

  /// A path must not close while a required position is outside it. If it is closed, all stay out.
  bool follow_path(Store& store, Hint start) {
    Hint length = 0;
    Hint end = start;
    for (; leaves(store, end) && path_of_[end] == nowhere; end = successor(store, end)) {
      path_of_[end] = start;
      order_[length++] = end;
    }
    const auto cite_path = [&](std::vector<Atom>& causes) {
      for (const Hint i : std::span(order_).first(length)) {
        causes.push_back(atom(next_[i], Relation::equal, successor(store, i)));
      }
    };
    if (end == start) {
      const Hint hint = reason(store, cite_path);
      for (Hint i = 0; i < size(); ++i) {
        if (path_of_[i] != start && !store.fix(next_[i], i, hint)) return false;
      }
      return true;
    }
    if (path_of_[end] != nowhere || !store.contains(next_[end], start)) return true;
    path_of_[end] = start;
    const Hint witness = required_outside(store, start);
    return witness == nowhere ||
           store.remove(next_[end], start, reason(store, [&](std::vector<Atom>& causes) {
                          cite_path(causes);
                          causes.push_back(detail::other_than(next_[witness], witness));
                        }));
  }

  /// The positions that cannot be reached from the root, or cannot reach it, stay out.
  bool connect(Store& store, Hint root, bool forward) {
    const auto no_arc = [&](Hint inside, Hint outside) {
      return forward ? detail::other_than(next_[inside], outside)
                     : detail::other_than(next_[outside], inside);
    };
    std::iota(order_.begin(), order_.end(), 0U);
    std::swap(order_[0], order_[root]);
    Hint reached = 1;
    for (Hint done = 0; done < reached; ++done) {
      for (Hint i = reached; i < size(); ++i) {
        if (store.entails(no_arc(order_[done], order_[i]))) continue;
        std::swap(order_[i], order_[reached++]);
      }
    }
    const auto cut_off = std::span(order_).subspan(reached);
    const auto stays_out = [&](Hint i) { return atom(next_[i], Relation::equal, i); };
    if (std::ranges::all_of(cut_off, [&](Hint i) { return store.entails(stays_out(i)); })) {
      return true;
    }
    const Hint hint = reason(store, [&](std::vector<Atom>& causes) {
      causes.push_back(!stays_out(root));
      for (const Hint inside : std::span(order_).first(reached)) {
        for (const Hint outside : cut_off) causes.push_back(no_arc(inside, outside));
      }
    });
    return std::ranges::all_of(cut_off, [&](Hint i) { return store.impose(stays_out(i), hint); });
  }

  std::span<const Term> next_;
  std::vector<bool> entered_;
  /// The start of the path that each position is on.
  std::vector<Hint> path_of_;
  std::vector<Hint> order_;
};

/// The length of the one cycle of those who do not point to themselves, or -1.
Value cycle_length(std::span<const Value> next) {
  Value members = 0;
  Value start = 0;
  for (Value i = 0; const Value to : next) {
    if (to < 0 || to >= std::ssize(next)) return -1;
    if (to != i++) {
      ++members;
      start = i - 1;
    }
  }
  Value at = start;
  for (Value step = 1; step <= members; ++step) {
    at = next[static_cast<std::size_t>(at)];
    if ((at == start) != (step == members)) return -1;
  }
  return members;
}

ConstraintPtr cycle_over(Terms next, bool all) {
  all = all && next.size() > 1;
  auto naming = detail::called(all ? "circuit" : "subcircuit", next);
  auto operands = detail::operands(next);
  const auto distinct = all_different(next);
  return detail::define(
      std::move(naming), std::move(operands),
      [all](std::span<const Value> values) {
        return cycle_length(values) >= (all ? std::ssize(values) : 0);
      },
      [next = std::move(next), distinct, all](Propagators& out) {
        for (Value i = 0; const Term term : next) {
          detail::post_clause({term >= 0}, out);
          detail::post_clause({term < std::ssize(next)}, out);
          if (all) detail::post_clause({term != i}, out);
          std::vector<Atom> entered;
          for (const Term other : next) entered.push_back(other == i);
          detail::post_clause(std::move(entered), out);
          ++i;
        }
        distinct->post(Consistency::automatic, out);
        out.push_back(std::make_unique<OneCycle>(next));
      });
}

}  // namespace

ConstraintPtr circuit(Terms next) { return cycle_over(std::move(next), true); }
ConstraintPtr subcircuit(Terms next) { return cycle_over(std::move(next), false); }

}  // namespace csp
