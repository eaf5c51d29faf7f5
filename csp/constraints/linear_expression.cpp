#include "csp/constraints/linear.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/model/detail/access.hpp"

namespace csp {
namespace {

constexpr detail::Wide greatest_constant = detail::Wide{1} << 123;

detail::Wide checked_constant(detail::Wide constant) {
  if (constant < -greatest_constant || constant > greatest_constant) {
    throw Error("a linear expression is too large");
  }
  return constant;
}

}  // namespace

Linear& Linear::operator+=(const Linear& other) {
  // NOLINTNEXTLINE(modernize-loop-convert): `other` may be this, and grow.
  for (std::size_t i = 0, size = other.multiples_.size(); i < size; ++i) {
    multiples_.push_back(other.multiples_[i]);
  }
  constant_ = checked_constant(constant_ + other.constant_);
  return *this;
}

Linear& Linear::operator-=(const Linear& other) { return *this += -other; }

Linear& Linear::operator*=(Value factor) {
  detail::checked(factor);
  for (Multiple& multiple : multiples_) {
    if (__builtin_mul_overflow(multiple.factor, factor, &multiple.factor)) {
      multiple.factor = INT64_MAX;
    }
    detail::checked(multiple.factor);
  }
  if (__builtin_mul_overflow(constant_, factor, &constant_)) constant_ = 2 * greatest_constant;
  checked_constant(constant_);
  return *this;
}

Linear operator+(Linear left, const Linear& right) { return std::move(left += right); }
Linear operator-(Linear left, const Linear& right) { return std::move(left -= right); }
Linear operator-(Linear expression) { return std::move(expression *= -1); }
Linear operator*(Linear expression, Value factor) { return std::move(expression *= factor); }
Linear operator*(Value factor, Linear expression) { return std::move(expression *= factor); }

Linear sum(const Terms& terms) { return sum(std::vector<Value>(terms.size(), 1), terms); }

Linear sum(const std::vector<Value>& factors, const Terms& terms) {
  if (factors.size() != terms.size()) throw Error("a sum needs one factor for each term");
  Linear total;
  for (std::size_t i = 0; i < terms.size(); ++i) total += factors[i] * terms[i];
  return total;
}

Comparison::Comparison(const Equality& equality)
    : Comparison(equality.left - equality.right,
                 equality.negated ? Relation::not_equal : Relation::equal) {}

Comparison operator==(Linear left, const Linear& right) {
  return {std::move(left) - right, Relation::equal};
}
Comparison operator!=(Linear left, const Linear& right) {
  return {std::move(left) - right, Relation::not_equal};
}
Comparison operator<=(Linear left, const Linear& right) {
  return {std::move(left) - right, Relation::at_most};
}
Comparison operator>=(Linear left, const Linear& right) {
  return {std::move(left) - right, Relation::at_least};
}
Comparison operator<(Linear left, const Linear& right) { return std::move(left) + 1 <= right; }
Comparison operator>(Linear left, const Linear& right) { return std::move(left) - 1 >= right; }

Var value_of(Model& model, const Linear& expression) {
  detail::Wide low = expression.constant();
  detail::Wide high = low;
  for (const auto [factor, var] : expression.multiples()) {
    detail::roster_of(model).require(var);
    const auto [min, max] = model.domains()[var.index()];
    low = checked_constant(low + detail::Wide{factor} * (factor > 0 ? min : max));
    high = checked_constant(high + detail::Wide{factor} * (factor > 0 ? max : min));
  }
  if (std::min(low, high) < -max_value || std::max(low, high) > max_value) {
    throw Error("an expression can take values outside +-2^60");
  }
  const Var result = model.int_var(static_cast<Value>(low), static_cast<Value>(high));
  model.add(expression == result);
  return result;
}

Var truth_of(Model& model, const Comparison& statement) {
  const Var flag = model.bool_var();
  model.add(iff(flag == 1, statement));
  return flag;
}

Var truth_of(Model& model, const Atom& statement) {
  const Var flag = model.bool_var();
  model.add(iff(flag == 1, statement));
  return flag;
}

}  // namespace csp
