#include <array>

#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/core/detail/store_access.hpp"

namespace csp::detail {
namespace {

/// The hint when the rule itself cannot hold.
constexpr Hint broken = UINT32_MAX;

/// A rule that holds always, or under a condition.
class HalfReified : public Propagator {
 protected:
  explicit HalfReified(std::optional<Atom> condition) : condition_(condition) {}

  void watch_condition(Watches& watches) const {
    if (condition_) watches.wake(*condition_);
  }

  [[nodiscard]] bool is_on(const Store& store) const {
    return !condition_ || store.entails(*condition_);
  }

  [[nodiscard]] bool is_off(const Store& store) const {
    return condition_ && store.entails(!*condition_);
  }

  [[nodiscard]] bool give_up(Store& store) const {
    return condition_ ? store.impose(!*condition_, broken) : store.fail(broken);
  }

  void cite_condition(const Change& change, std::vector<Atom>& causes) const {
    if (condition_ && change.hint != broken) causes.push_back(*condition_);
  }

 private:
  std::optional<Atom> condition_;
};

/// `room / factor`, by the quick division where it will do. The quotient fits a value.
Value steps_within(Wide room, Value factor) {
  if (factor == 1) return static_cast<Value>(room);
  return room <= INT64_MAX ? static_cast<Value>(room) / factor : static_cast<Value>(room / factor);
}

/// Gives each multiple the room that the others' least values leave. The hint is its position.
class SumAtMost : public HalfReified {
 public:
  SumAtMost(std::optional<Atom> condition, Multiples sum, Wide bound)
      : HalfReified(condition), sum_(std::move(sum)), bound_(bound) {}

  void attach(Watches& watches) override {
    watch_condition(watches);
    for (const auto [factor, var] : sum_) {
      watches.wake(var, factor > 0 ? Event::lower : Event::upper);
    }
  }

  bool propagate(Store& store) override {
    if (is_off(store)) return true;
    const Wide room = room_left(store);
    if (room < 0) return give_up(store);
    if (!is_on(store)) return true;
    for (Hint i = 0; i < sum_.size(); ++i) {
      if (!confine(store, i, room)) return false;
    }
    return true;
  }

  /// The others' bounds overshoot by a surplus. It pays first for leaving some of them out, and
  /// then for weakening the rest.
  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    cite_condition(change, causes);
    thread_local std::vector<Linear::Multiple> cited;
    thread_local std::vector<Value> gains;
    cited.clear();
    gains.clear();
    Wide surplus = -bound_ - 1;
    for (auto i = static_cast<Hint>(sum_.size()); i-- > 0;) {
      const auto [factor, var] = sum_[i];
      if (i == change.hint) {
        surplus += Wide{factor} * (needed_value(*change.atom, var, past) + (factor > 0 ? 1 : -1));
        continue;
      }
      const Value bound = factor > 0 ? past.min(var) : past.max(var);
      surplus += Wide{factor} * bound;
      const Value gain = factor > 0 ? bound - past.root(var).min : past.root(var).max - bound;
      if (gain == 0) continue;
      cited.push_back(sum_[i]);
      gains.push_back(gain);
    }
    for (std::size_t i = 0; i < cited.size() && surplus > 0; ++i) {
      const Wide price = Wide{std::abs(cited[i].factor)} * gains[i];
      if (price > surplus) continue;
      surplus -= price;
      gains[i] = 0;
    }
    for (std::size_t i = 0; i < cited.size(); ++i) {
      if (gains[i] == 0) continue;
      const auto [factor, var] = cited[i];
      const Value spared = surplus < std::abs(factor) ? 0 : steps_within(surplus, std::abs(factor));
      surplus -= Wide{std::abs(factor)} * spared;
      causes.push_back(factor > 0 ? at_or_above(var, past.root(var).min + gains[i] - spared)
                                  : at_or_below(var, past.root(var).max - gains[i] + spared));
    }
    return true;
  }

 protected:
  [[nodiscard]] const Multiples& sum() const { return sum_; }

  /// The bound of a variable at which its multiple is least.
  [[nodiscard]] Value cheapest(const Store& store, Hint i) const {
    return sum_[i].factor > 0 ? store.min(sum_[i].var) : store.max(sum_[i].var);
  }

  [[nodiscard]] Wide room_left(const Store& store) const {
    Wide room = bound_;
    for (Hint i = 0; i < sum_.size(); ++i) room -= Wide{sum_[i].factor} * cheapest(store, i);
    return room;
  }

  [[nodiscard]] bool confine(Store& store, Hint i, Wide room) const {
    const auto [factor, var] = sum_[i];
    const Value min = store.min(var);
    const Value max = store.max(var);
    if (Wide{std::abs(factor)} * (max - min) <= room) return true;
    const Value steps = steps_within(room, std::abs(factor));
    return factor > 0 ? store.set_max(var, min + steps, i) : store.set_min(var, max - steps, i);
  }

 private:
  Multiples sum_;
  Wide bound_;
};

/// The same for many multiples: it follows the room change by change, and looks only at the
/// multiples that were wider than that at the root.
class LongSumAtMost final : public SumAtMost {
 public:
  using SumAtMost::SumAtMost;

  void attach(Watches& watches) override {
    SumAtMost::attach(watches);
    for (Hint i = 0; const auto [factor, var] : sum()) {
      watches.react(var, factor > 0 ? Event::lower : Event::upper, i++);
    }
  }

  bool react(Store& store, std::uint32_t i) override {
    if (started_.get() == 0) return true;
    const Value now = cheapest(store, i);
    set_room(store, room() - Wide{sum()[i].factor} * (now - counted_[i].get()));
    store.set(counted_[i], now);
    return true;
  }

  bool propagate(Store& store) override {
    if (started_.get() == 0) start(store);
    const Wide left = room();
    if (left < 0) return give_up(store);
    if (!is_on(store)) return true;
    for (const auto& [width, i] : widest_first_) {
      if (width <= left) break;
      if (!confine(store, i, left)) return false;
    }
    return true;
  }

 private:
  void start(Store& store) {
    store.set(started_, 1);
    set_room(store, room_left(store));
    counted_.resize(sum().size());
    widest_first_.clear();
    for (Hint i = 0; const auto [factor, var] : sum()) {
      store.set(counted_[i], cheapest(store, i));
      widest_first_.emplace_back(Wide{std::abs(factor)} * (store.max(var) - store.min(var)), i++);
    }
    std::ranges::sort(widest_first_, std::greater<>());
  }

  static constexpr Wide word = Wide{1} << 64;

  [[nodiscard]] Wide room() const { return word * room_high_.get() + room_low_.get(); }

  void set_room(Store& store, Wide room) {
    store.set(room_low_, static_cast<std::int64_t>(room));
    const auto high = static_cast<std::int64_t>((room - room_low_.get()) >> 64);
    if (high != room_high_.get()) store.set(room_high_, high);
  }

  Trailed started_;
  Trailed room_low_;
  Trailed room_high_;
  /// The bound of each variable that the room allows for.
  std::vector<Trailed> counted_;
  std::vector<std::pair<Wide, Hint>> widest_first_;
};

Multiples negated(Multiples sum) {
  for (auto& multiple : sum) multiple.factor = -multiple.factor;
  return sum;
}

/// Both inequalities of an equation in one pass. They explain for it: the hint is twice theirs,
/// and 1 more for the second.
class SumEquals final : public Propagator {
 public:
  SumEquals(const Multiples& sum, Wide value)
      : sum_(sum),
        value_(value),
        sides_{{{std::nullopt, sum, value}, {std::nullopt, negated(sum), -value}}} {}

  void attach(Watches& watches) override {
    for (const auto& multiple : sum_) watches.wake(multiple.var, Event::bounds);
  }

  bool propagate(Store& store) override {
    if (!is_small_) {
      Wide size = value_ < 0 ? -value_ : value_;
      for (const auto [factor, var] : sum_) {
        size += Wide{std::abs(factor)} * std::max(-store.root(var).min, store.root(var).max);
      }
      is_small_ = size < max_value;
    }
    return *is_small_ ? narrow<Value>(store) : narrow<Wide>(store);
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    const Hint own = change.atom ? change.hint / 2 : broken;
    return sides_[change.hint % 2].explain({change.atom, change.cause, own}, past, causes);
  }

 private:
  template <typename Number>
  bool narrow(Store& store) const {
    // How far the sum can rise from its least, and fall from its greatest.
    auto rise = static_cast<Number>(value_);
    auto fall = -rise;
    Number widest = 0;
    for (const auto [factor, var] : sum_) {
      const Number a = Number{factor} * store.min(var);
      const Number b = Number{factor} * store.max(var);
      rise -= std::min(a, b);
      fall += std::max(a, b);
      widest = std::max(widest, std::max(a, b) - std::min(a, b));
    }
    if (std::min(rise, fall) < 0) return store.fail(rise < 0 ? 0 : 1);
    if (widest <= std::min(rise, fall)) return true;
    widest = 0;
    for (Hint i = 0; const auto [factor, var] : sum_) {
      const Value size = std::abs(factor);
      Number width = Number{size} * (store.max(var) - store.min(var));
      const auto confine = [&](Number room, Hint side, Number& other) {
        const Value steps = steps_within(room, size);
        const bool alive = (factor > 0) == (side == 0)
                               ? store.set_max(var, store.min(var) + steps, 2 * i + side)
                               : store.set_min(var, store.max(var) - steps, 2 * i + side);
        other -= width;
        other += width = Number{size} * (store.max(var) - store.min(var));
        return alive && (other >= 0 || store.fail(1 - side));
      };
      if (width > rise && !confine(rise, 0, fall)) return false;
      if (width > fall && !confine(fall, 1, rise)) return false;
      widest = std::max(widest, width);
      ++i;
    }
    if (widest <= std::min(rise, fall)) StoreAccess::rest(store);
    return true;
  }

  Multiples sum_;
  Wide value_;
  std::array<SumAtMost, 2> sides_;
  /// Whether 64 bits hold all that it computes.
  std::optional<bool> is_small_;
};

/// Takes the one bad value from the last open variable. The hint is its position.
class SumDiffers final : public HalfReified {
 public:
  SumDiffers(std::optional<Atom> condition, Multiples sum, Wide value)
      : HalfReified(condition), sum_(std::move(sum)), value_(value) {}

  void attach(Watches& watches) override {
    watch_condition(watches);
    for (const auto& multiple : sum_) watches.wake(multiple.var, Event::fixed);
  }

  bool propagate(Store& store) override {
    Wide rest = value_;
    Hint open = broken;
    for (Hint i = 0; i < sum_.size(); ++i) {
      if (store.fixed(sum_[i].var)) {
        rest -= Wide{sum_[i].factor} * store.value(sum_[i].var);
      } else if (std::exchange(open, i) != broken) {
        return true;
      }
    }
    if (open == broken) return rest != 0 || give_up(store);
    if (!is_on(store)) return true;
    const auto [factor, var] = sum_[open];
    const Wide quotient = std::abs(factor) == 1 ? rest * factor : rest / factor;
    return quotient * factor != rest || store.remove(var, saturate(quotient), open);
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    cite_condition(change, causes);
    for (Hint i = 0; i < sum_.size(); ++i) {
      if (i != change.hint) causes.push_back(past.assignment(sum_[i].var));
    }
    return true;
  }

 private:
  Multiples sum_;
  Wide value_;
};

/// The hint is the side that was copied from.
class TermsAgree final : public HalfReified {
 public:
  TermsAgree(std::optional<Atom> condition, Term left, Term right)
      : HalfReified(condition), sides_{left, right} {}

  void attach(Watches& watches) override {
    watch_condition(watches);
    for (const Term side : sides_) watches.wake(side.var(), Event::domain);
  }

  bool propagate(Store& store) override {
    if (is_off(store)) return true;
    if (apart(store, sides_[0], sides_[1])) return give_up(store);
    return !is_on(store) || (copy_domain(store, sides_[0], sides_[1], 0) &&
                             copy_domain(store, sides_[1], sides_[0], 1));
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    cite_condition(change, causes);
    if (change.hint == broken) {
      explain_apart(past, sides_[0], sides_[1], causes);
    } else {
      causes.push_back(copied(*change.atom, past, sides_[change.hint], sides_[1 - change.hint]));
    }
    return true;
  }

 private:
  std::array<Term, 2> sides_;
};

constexpr std::size_t shortest_long_sum = 12;

/// Explanations start at the end, and can leave out more multiples if those are the small ones.
void sort_by_size(Multiples& sum) {
  std::ranges::stable_sort(sum, std::greater<>(), [](const auto& m) { return std::abs(m.factor); });
}

}  // namespace

std::unique_ptr<Propagator> sum_at_most(std::optional<Atom> condition, Multiples sum, Wide bound) {
  sort_by_size(sum);
  if (sum.size() >= shortest_long_sum) {
    return std::make_unique<LongSumAtMost>(condition, std::move(sum), bound);
  }
  return std::make_unique<SumAtMost>(condition, std::move(sum), bound);
}

void post_sum_equals(std::optional<Atom> condition, Multiples sum, Wide value, Propagators& out) {
  if (condition || sum.size() >= shortest_long_sum) {
    out.push_back(sum_at_most(condition, sum, value));
    out.push_back(sum_at_most(condition, negated(std::move(sum)), -value));
  } else {
    sort_by_size(sum);
    out.push_back(std::make_unique<SumEquals>(sum, value));
  }
}

std::unique_ptr<Propagator> sum_differs(std::optional<Atom> condition, Multiples sum, Wide value) {
  return std::make_unique<SumDiffers>(condition, std::move(sum), value);
}

std::unique_ptr<Propagator> terms_agree(std::optional<Atom> condition, Term left, Term right) {
  return std::make_unique<TermsAgree>(condition, left, right);
}

}  // namespace csp::detail
