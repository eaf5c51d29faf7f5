#include "csp/constraints/linear.hpp"

#include <algorithm>
#include <numeric>

#include "csp/constraints/all_different.hpp"
#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/core/detail/library_call.hpp"

namespace csp {
namespace {

using detail::Wide;

/// `sum relation bound`, in lowest terms: each variable once, no common divisor, never `at_least`.
struct NormalForm {
  detail::Multiples sum;
  Relation relation;
  Wide bound;

  explicit NormalForm(const Comparison& comparison)
      : sum(detail::gathered(comparison.difference)),
        relation(comparison.relation),
        bound(-comparison.difference.constant()) {
    if (relation == Relation::at_least) {
      *this = turned();
      relation = Relation::at_most;
    }
    Value divisor = 0;
    for (const auto& multiple : sum) divisor = std::gcd(divisor, multiple.factor);
    if (divisor <= 1) return;
    for (auto& multiple : sum) multiple.factor /= divisor;
    const Wide remainder = bound % divisor;
    bound = bound / divisor - (remainder < 0 ? 1 : 0);
    if (remainder != 0 && relation != Relation::at_most) {
      sum.clear();
      bound = 1;
    }
  }

  /// Both sides negated.
  [[nodiscard]] NormalForm turned() const {
    NormalForm result = *this;
    for (auto& multiple : result.sum) multiple.factor = -multiple.factor;
    result.bound = -bound;
    return result;
  }

  [[nodiscard]] NormalForm negation() const {
    NormalForm result = turned();
    if (relation == Relation::at_most) {
      --result.bound;
    } else {
      result.relation = relation == Relation::equal ? Relation::not_equal : Relation::equal;
    }
    return result;
  }

  [[nodiscard]] bool holds(Wide total) const {
    if (relation == Relation::at_most) return total <= bound;
    return (total == bound) == (relation == Relation::equal);
  }

  /// The two sides, if it compares `x` with `y + c`.
  [[nodiscard]] std::optional<std::pair<Term, Term>> sides() const {
    if (sum.size() != 2 || sum[0].factor != -sum[1].factor) return {};
    if (bound < -max_value || bound > max_value) return {};
    const std::size_t plus = sum[0].factor > 0 ? 0 : 1;
    return {{sum[plus].var, sum[1 - plus].var + static_cast<Value>(bound)}};
  }

  [[nodiscard]] std::optional<std::variant<bool, Atom>> simplified() const {
    if (sum.empty()) return holds(0);
    if (sum.size() > 1) return {};
    const auto [factor, var] = sum[0];
    const bool flips = factor < 0 && relation == Relation::at_most;
    return Atom{var, flips ? Relation::at_least : relation, detail::saturate(bound * factor)};
  }

  void post(std::optional<Atom> condition, Propagators& out) const {
    if (relation == Relation::not_equal) {
      out.push_back(detail::sum_differs(condition, sum, bound));
    } else if (const auto pair = sides(); pair && relation == Relation::equal) {
      out.push_back(detail::terms_agree(condition, pair->first, pair->second));
    } else if (relation == Relation::equal) {
      detail::post_sum_equals(condition, sum, bound, out);
    } else {
      out.push_back(detail::sum_at_most(condition, sum, bound));
    }
  }
};

class LinearConstraint final : public detail::LibraryConstraint {
 public:
  LinearConstraint(NormalForm form, std::optional<Atom> condition, bool both_ways)
      : form_(std::move(form)), condition_(condition), both_ways_(both_ways) {}

  [[nodiscard]] std::vector<Var> variables() const override {
    std::vector<Var> vars;
    vars.reserve(form_.sum.size() + 1);
    for (const auto& multiple : form_.sum) vars.push_back(multiple.var);
    if (condition_) vars.push_back(condition_->var);
    return vars;
  }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    Wide total = 0;
    for (std::size_t i = 0; i < form_.sum.size(); ++i) {
      total += Wide{form_.sum[i].factor} * values[i];
    }
    const bool wanted = !condition_ || condition_->holds(values.back());
    return (!wanted && !both_ways_) || form_.holds(total) == wanted;
  }

  void post(Consistency consistency, Propagators& out) const override {
    form_.post(condition_, out);
    if (both_ways_) form_.negation().post(!*condition_, out);
    if (consistency == Consistency::domain && form_.relation != Relation::at_most) {
      Constraint::post(consistency, out);
    }
  }

  [[nodiscard]] Call as_call() const override {
    if (condition_) {
      const ConstraintPtr inner = std::make_shared<LinearConstraint>(form_, std::nullopt, false);
      return {both_ways_ ? "iff" : "implies", {*condition_, inner}};
    }
    const auto fits = [](Wide number) { return -max_value <= number && number <= max_value; };
    if (!fits(form_.bound)) return {};
    std::vector<Operand> factors;
    std::vector<Operand> vars;
    for (const auto [factor, var] : form_.sum) {
      if (!fits(factor)) return {};
      factors.emplace_back(factor);
      vars.emplace_back(var);
    }
    constexpr std::array names{"sum_equal", "sum_not_equal", "sum_at_most"};
    return {names[static_cast<std::size_t>(form_.relation)], {factors, vars, Operand(form_.bound)}};
  }

 private:
  NormalForm form_;
  std::optional<Atom> condition_;
  bool both_ways_;
};

ConstraintPtr constraint_of(const Comparison& comparison, const std::optional<Atom>& condition,
                            bool both_ways) {
  if (!comparison.difference.is_plain()) {
    return std::make_shared<detail::NestedComparison>(comparison, condition, both_ways);
  }
  NormalForm form(comparison);
  if (form.sum.size() == 1) {
    const Atom atom = std::get<Atom>(*form.simplified());
    if (!condition) return to_constraint(atom);
    return both_ways ? iff(*condition, atom) : implies(*condition, atom);
  }
  if (const auto pair = form.sides(); pair && !condition && form.relation == Relation::not_equal) {
    return all_different(std::vector{pair->first, pair->second});
  }
  return std::make_shared<LinearConstraint>(std::move(form), condition, both_ways);
}

}  // namespace

void detail::check_factors(const Linear& sum) {
  Wide size = 0;
  for (const auto& multiple : sum.multiples()) size += std::abs(multiple.factor);
  for (const auto& truth : sum.truths()) size += std::abs(truth.factor);
  for (const auto& applied : sum.applications()) size += std::abs(applied.factor);
  if (size > Wide{1} << 62) throw Error("the factors of a sum add up to more than 2^62");
}

detail::Multiples detail::gathered(const Linear& expression) {
  check_factors(expression);
  Multiples sorted(expression.multiples().begin(), expression.multiples().end());
  std::ranges::sort(sorted,
                    [](const auto& a, const auto& b) { return a.var.index() < b.var.index(); });
  Multiples sum;
  for (const auto& multiple : sorted) {
    if (sum.empty() || sum.back().var != multiple.var) sum.push_back({0, multiple.var});
    sum.back().factor += multiple.factor;
  }
  std::erase_if(sum, [](const auto& multiple) { return multiple.factor == 0; });
  return sum;
}

Linear detail::tidied(const Linear& plain) {
  Linear sum;
  sum.multiples_ = gathered(plain);
  sum.constant_ = plain.constant_;
  return sum;
}

std::optional<std::variant<bool, Atom>> simplified(const Comparison& comparison) {
  if (!comparison.difference.is_plain()) return std::nullopt;
  return NormalForm(comparison).simplified();
}

ConstraintPtr to_constraint(const Comparison& comparison) {
  return constraint_of(comparison, std::nullopt, false);
}

ConstraintPtr implies(const Atom& condition, const Comparison& comparison) {
  return constraint_of(comparison, condition, false);
}

ConstraintPtr iff(const Atom& condition, const Comparison& comparison) {
  return constraint_of(comparison, condition, true);
}

}  // namespace csp
