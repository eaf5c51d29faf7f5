#pragma once

// Constraints that `Model::add` takes apart, and what that needs.

#include <functional>
#include <optional>
#include <vector>

#include "csp/constraints/expression.hpp"
#include "csp/model/detail/access.hpp"

namespace csp::detail {

/// A comparison that has statements or functions in its sum, perhaps under a condition.
class NestedComparison final : public NestedConstraint {
 public:
  NestedComparison(Comparison comparison, std::optional<Atom> condition, bool both_ways);

  [[nodiscard]] const Comparison& comparison() const { return comparison_; }
  [[nodiscard]] bool is_conditional() const { return condition_.has_value(); }

  [[nodiscard]] std::vector<Var> variables() const override { return vars_; }
  [[nodiscard]] bool holds(std::span<const Value> values) const override;
  [[nodiscard]] Constraints flatten(Model& model) const override;

 private:
  Comparison comparison_;
  std::optional<Atom> condition_;
  bool both_ways_;
  std::vector<Var> vars_;
};

/// The constraint `whole`, for which a model takes what `flatten` returns.
ConstraintPtr nest(ConstraintPtr whole, std::function<Constraints(Model&)> flatten);

/// All the parts hold. A model keeps it as one constraint.
ConstraintPtr conjunction(Constraints parts);
/// The same, but a model takes the parts one by one.
ConstraintPtr each_of(Constraints parts);

/// Throws Error if the sizes of the factors add up to more than 2^62.
void check_factors(const Linear& sum);
/// The multiples with each variable once, in order of creation, and no factor 0.
std::vector<Linear::Multiple> gathered(const Linear& expression);

inline Linear expression_of(const Operand& x) {
  return x.term ? Linear(*x.term) : Linear(x.number);
}

/// The term that an expression is, as it stands.
std::optional<Term> as_term(const Linear& expression);

/// A range that holds the results of an arithmetic function over a box of arguments. It is exact
/// for a single pair, and empty where there is no result.
Interval image_of(Application::Function function, Interval x, Interval y);

/// Terms of the model that equal the expressions. Appends to `needs` what makes them defined.
Terms terms_for(Model& model, const Array& expressions, Constraints& needs);

}  // namespace csp::detail
