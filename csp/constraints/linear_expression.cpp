#include <algorithm>
#include <utility>

#include "csp/constraints/expression.hpp"

namespace csp {
namespace {

constexpr detail::Wide greatest_constant = detail::Wide{1} << 123;

detail::Wide checked_constant(detail::Wide constant) {
  if (constant < -greatest_constant || constant > greatest_constant) {
    throw Error("a linear expression is too large");
  }
  return constant;
}

/// The two lists may be the same.
template <typename Item>
void append_all(std::vector<Item>& list, const std::vector<Item>& more) {
  // NOLINTNEXTLINE(modernize-loop-convert): `more` may grow.
  for (std::size_t i = 0, size = more.size(); i < size; ++i) list.push_back(more[i]);
}

template <typename Item>
void scale_all(std::vector<Item>& list, Value factor) {
  for (Item& item : list) {
    if (__builtin_mul_overflow(item.factor, factor, &item.factor)) item.factor = INT64_MAX;
    detail::checked(item.factor);
  }
}

bool has_its_arguments(const Application& application) {
  const auto& arguments = application.arguments;
  const auto is_statement = [](const Linear& x) {
    return x.truths().size() == 1 && x.truths()[0].factor == 1 && x.multiples().empty() &&
           x.applications().empty() && x.constant() == 0;
  };
  using enum Application::Function;
  switch (application.function) {
    case product:
    case quotient:
    case modulo:
      return arguments.size() == 2;
    case absolute:
      return arguments.size() == 1;
    case if_then_else:
      return arguments.size() == 3 && is_statement(arguments[0]);
    case any:
    case all:
      return std::ranges::all_of(arguments, is_statement);
    default:
      return !arguments.empty();
  }
}

}  // namespace

Linear::Linear(Comparison statement)
    : truths_{{1, std::make_shared<const Comparison>(std::move(statement))}},
      depth_(truths_[0].statement->difference.depth_) {}
Linear::Linear(const Atom& statement) : Linear(detail::as_statement(statement)) {}
Linear::Linear(const Equality& statement) : Linear(Comparison(statement)) {}

Linear::Linear(std::shared_ptr<const Application> application) {
  if (!application || !has_its_arguments(*application)) {
    throw Error("a function lacks an argument, or has a wrong one");
  }
  for (const Linear& argument : application->arguments) depth_ = std::max(depth_, argument.depth_);
  if (++depth_ > max_depth) throw Error("functions nest more than 1000 deep: give one a list");
  applications_.push_back({1, std::move(application)});
}

Linear& Linear::operator+=(const Linear& other) {
  append_all(multiples_, other.multiples_);
  append_all(truths_, other.truths_);
  append_all(applications_, other.applications_);
  depth_ = std::max(depth_, other.depth_);
  constant_ = checked_constant(constant_ + other.constant_);
  return *this;
}

Linear& Linear::operator-=(const Linear& other) { return *this += -other; }

Linear& Linear::operator*=(detail::Whole factor) {
  const Value by = detail::checked(factor);
  scale_all(multiples_, by);
  scale_all(truths_, by);
  scale_all(applications_, by);
  if (__builtin_mul_overflow(constant_, by, &constant_)) constant_ = 2 * greatest_constant;
  checked_constant(constant_);
  return *this;
}

Linear Linear::plain_part() const {
  Linear part;
  part.multiples_ = multiples_;
  part.constant_ = constant_;
  return part;
}

Linear operator+(Linear left, const Linear& right) { return std::move(left += right); }
Linear operator-(Linear left, const Linear& right) { return std::move(left -= right); }
Linear operator-(Linear expression) { return std::move(expression *= -1); }
Linear operator*(Linear expression, detail::Whole factor) {
  return std::move(expression *= factor);
}
Linear operator*(detail::Whole factor, Linear expression) {
  return std::move(expression *= factor);
}

Linear sum(const Terms& terms) { return sum(std::vector<Value>(terms.size(), 1), terms); }

Linear sum(const std::vector<Value>& factors, const Terms& terms) {
  if (factors.size() != terms.size()) throw Error("a sum needs one factor for each term");
  Linear total;
  for (std::size_t i = 0; i < terms.size(); ++i) total += factors[i] * terms[i];
  return total;
}

Linear detail::sum_of(const Numbers& factors, const Array& items) {
  if (factors.size() != items.size()) throw Error("a sum needs one factor for each term");
  Linear total;
  total.depth_ = 1;
  for (std::size_t i = 0; i < items.size(); ++i) total += factors[i] * items[i];
  return total;
}

Expression detail::applied(Application::Function function, std::vector<Expression> arguments) {
  return Expression(
      std::make_shared<const Application>(Application{function, std::move(arguments)}));
}

Expression abs(const Expression& x) {
  return detail::applied(Application::Function::absolute, {x});
}
Expression min(const Expression& x, const Expression& y) { return min({x, y}); }
Expression max(const Expression& x, const Expression& y) { return max({x, y}); }
Expression min(const Array& items) {
  return detail::applied(Application::Function::minimum, items);
}
Expression max(const Array& items) {
  return detail::applied(Application::Function::maximum, items);
}

Expression element(const Array& items, const Expression& index) {
  std::vector<Expression> arguments{index};
  arguments.insert(arguments.end(), items.begin(), items.end());
  return detail::applied(Application::Function::element, std::move(arguments));
}

Expression Array::operator[](const Expression& index) const { return element(*this, index); }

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

Comparison detail::connected(Application::Function function, Comparison left, Comparison right) {
  return {applied(function, {std::move(left), std::move(right)}), Relation::not_equal};
}

Comparison operator!(const Expression& expression) { return expression == 0; }

Comparison operator!(const Comparison& statement) {
  // Where the difference is undefined, the opposite comparison is false too.
  for (const auto& applied : statement.difference.applications()) {
    if (applied.application->function < Application::Function::any) return !Expression(statement);
  }
  const Atom opposite = !Atom{{}, statement.relation, 0};
  return {statement.difference - opposite.value, opposite.relation};
}

}  // namespace csp
