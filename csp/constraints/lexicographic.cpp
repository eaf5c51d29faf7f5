#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/sequence.hpp"

namespace csp {
namespace {

/// Orders the first pair that is not fixed and equal; strictly, if the pairs after it are sure to
/// go the wrong way (Frisch et al., 2002). The hint has its position, strictness and side.
class LexOrder final : public Propagator {
 public:
  LexOrder(std::span<const Term> left, std::span<const Term> right, bool strict)
      : left_(left), right_(right), strict_(strict) {}

  void attach(Watches& watches) override {
    for (const Term term : left_) watches.wake(term.var(), Event::lower);
    for (const Term term : right_) watches.wake(term.var(), Event::upper);
  }

  bool propagate(Store& store) override {
    const Hint first = first_untied(store, 0);
    if (first == left_.size() && strict_) return store.fail(4 * first);
    const Hint next = first_untied(store, first + 1);
    const bool strict = next >= left_.size() ? strict_ : lead(store, next) > 0;
    const Hint gap = strict ? 1 : 0;
    // Each tie forces its pair to be equal.
    for (Hint i = 0; i <= first && i < left_.size(); ++i) {
      const Hint step = i == first ? gap : 0;
      const Hint hint = 4 * i + 2 * step;
      if (!store.set_max(left_[i], store.max(right_[i]) - step, hint) ||
          !store.set_min(right_[i], store.min(left_[i]) + step, hint + 1)) {
        return false;
      }
    }
    return true;
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    const Hint position = change.hint / 4;
    const auto cite_pair = [&](Hint i, Value gap) {
      const Value bound = past.min(left_[i]);
      causes.push_back(detail::at_or_above(left_[i], bound));
      causes.push_back(detail::at_or_below(right_[i], bound - gap));
    };
    for (Hint i = 0; i < position; ++i) cite_pair(i, 0);
    if (!change.atom) return true;
    const Value gap = change.hint / 2 % 2;
    for (Hint i = position + 1; gap == 1 && i < left_.size(); ++i) {
      const bool settles = lead(past, i) > 0;
      cite_pair(i, settles ? 1 : 0);
      if (settles) break;
    }
    const Term left = left_[position];
    const Term right = right_[position];
    causes.push_back(
        change.hint % 2 == 0
            ? detail::at_or_below(right, detail::needed_value(*change.atom, left, past) + gap)
            : detail::at_or_above(left, detail::needed_value(*change.atom, right, past) - gap));
    return true;
  }

 private:
  /// By how much the left term is sure to exceed the right.
  [[nodiscard]] Value lead(const auto& domains, Hint i) const {
    return domains.min(left_[i]) - domains.max(right_[i]);
  }

  [[nodiscard]] Hint first_untied(const Store& store, Hint i) const {
    while (i < left_.size() && lead(store, i) == 0) ++i;
    return i;
  }

  std::span<const Term> left_;
  std::span<const Term> right_;
  bool strict_;
};

ConstraintPtr lex_order(Terms left, Terms right, bool strict) {
  auto naming = detail::called(strict ? "lex_less" : "lex_at_most", left, right);
  auto operands = detail::operands(left, right);
  const auto meaning = [size = left.size(), strict](std::span<const Value> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(size);
    const auto order =
        std::lexicographical_compare_three_way(values.begin(), middle, middle, values.end());
    return strict ? std::is_lt(order) : std::is_lteq(order);
  };
  if (left.size() != right.size()) strict = left.size() > right.size();
  const auto common = std::min(left.size(), right.size());
  left.resize(common);
  right.resize(common);
  return detail::define(std::move(naming), std::move(operands), meaning,
                        detail::enforced_by<LexOrder>(std::move(left), std::move(right), strict));
}

}  // namespace

ConstraintPtr lex_less(Terms left, Terms right) {
  return lex_order(std::move(left), std::move(right), true);
}

ConstraintPtr lex_at_most(Terms left, Terms right) {
  return lex_order(std::move(left), std::move(right), false);
}

}  // namespace csp
