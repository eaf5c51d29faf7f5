#pragma once

// What expressions have beyond the sums of linear.hpp: functions, logic and lists.

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "csp/constraints/linear.hpp"
#include "csp/constraints/logic.hpp"

namespace csp {

/// A function with its arguments. The operators and functions below make them.
struct Application {
  enum class Function : std::uint8_t {
    product,
    quotient,
    modulo,
    absolute,
    minimum,
    maximum,
    element,       ///< The index, and then the list.
    if_then_else,  ///< A statement, and two expressions.
    any,           ///< Statements.
    all,           ///< Statements.
  };

  Function function;
  std::vector<Expression> arguments;
};

/// A list of expressions. As an argument it takes any range or braced list of them, of variables or
/// of numbers. An expression may be its index: `price[x]`.
class Array : public std::vector<Expression> {
 public:
  Array() = default;
  Array(std::initializer_list<Expression> items) : vector(items) {}

  template <detail::RangeOf<Expression> Range>
  requires(!std::same_as<std::remove_cvref_t<Range>, Array>)
      // NOLINTNEXTLINE(google-explicit-constructor,bugprone-forwarding-reference-overload)
      Array(Range&& range) {
    for (const auto& item : std::forward<Range>(range)) emplace_back(item);
  }

  using vector::operator[];
  /// Counts from 0. It is undefined outside the list.
  [[nodiscard]] Expression operator[](const Expression& index) const;
};

namespace detail {

template <typename T>
concept Symbolic = std::same_as<T, Var> || std::same_as<T, Term> || std::same_as<T, Expression> ||
    Compared<T> || OnHandles<T>;

/// At least one of the two is no number, and on_handles.hpp has no operator for them.
template <typename Right, typename Left>
concept OperandBeside =
    !Twofold<Left, Right> &&
    ((Symbolic<Left> && (Symbolic<Right> || Number<Right>)) || (Number<Left> && Symbolic<Right>));

template <typename Right, typename Left>
concept SymbolicBeside = Symbolic<Right> && OperandBeside<Right, Left>;

/// As in C++, a number is true unless it is 0.
template <Symbolic T>
Comparison as_statement(const T& operand) {
  if constexpr (std::same_as<T, Atom>) {
    return {Expression(operand.var) - operand.value, operand.relation};
  } else if constexpr (std::convertible_to<T, Comparison>) {
    return operand;
  } else {
    return {operand, Relation::not_equal};
  }
}

Expression applied(Application::Function function, std::vector<Expression> arguments);
Comparison connected(Application::Function function, Comparison left, Comparison right);

}  // namespace detail

template <detail::Symbolic Left, detail::SymbolicBeside<Left> Right>
Expression operator*(const Left& left, const Right& right) {
  return detail::applied(Application::Function::product, {left, right});
}

// As in C++, a quotient is rounded towards zero, and a remainder has the sign of the dividend. Both
// are undefined for a divisor of 0.

template <typename Left, detail::OperandBeside<Left> Right>
Expression operator/(const Left& left, const Right& right) {
  return detail::applied(Application::Function::quotient, {Expression(left), Expression(right)});
}

template <typename Left, detail::OperandBeside<Left> Right>
Expression operator%(const Left& left, const Right& right) {
  return detail::applied(Application::Function::modulo, {Expression(left), Expression(right)});
}

Expression abs(const Expression& x);
Expression min(const Expression& x, const Expression& y);
Expression max(const Expression& x, const Expression& y);
/// These throw Error for an empty list.
Expression min(const Array& items);
Expression max(const Array& items);
/// `items[index]`, for a list of any type.
Expression element(const Array& items, const Expression& index);

/// Only the branch that is taken must be defined.
template <detail::Symbolic Condition>
Expression if_then_else(const Condition& condition, const Expression& then,
                        const Expression& otherwise) {
  return detail::applied(Application::Function::if_then_else,
                         {detail::as_statement(condition), then, otherwise});
}

// A template that deduces nothing gives way to the function for terms wherever both would do.

/// The sum of any expressions. With factors, it throws Error unless there is one for each.
template <typename = void>
Expression sum(const Array& items) {
  return detail::sum_of(std::vector<Value>(items.size(), 1), items);
}
template <typename = void>
Expression sum(const Numbers& factors, const Array& items) {
  return detail::sum_of(factors, items);
}

/// The sum of what the function makes of each item of a range.
template <typename Range, typename Function>
auto sum(Range&& range, const Function& function)
    -> decltype(Expression(function(*std::begin(range)))) {
  Array items;
  for (const auto& item : std::forward<Range>(range)) items.emplace_back(function(item));
  return sum(items);
}

// Logic. An operand that is no statement, such as a variable, is true unless it is 0.

inline Atom operator!(Var var) { return var == 0; }
inline Atom operator!(Term term) { return term == 0; }
Comparison operator!(const Expression& expression);
Comparison operator!(const Comparison& statement);

template <detail::Symbolic Left, detail::SymbolicBeside<Left> Right>
Comparison operator&&(const Left& left, const Right& right) {
  return detail::connected(Application::Function::all, detail::as_statement(left),
                           detail::as_statement(right));
}

template <detail::Symbolic Left, detail::SymbolicBeside<Left> Right>
Comparison operator||(const Left& left, const Right& right) {
  return detail::connected(Application::Function::any, detail::as_statement(left),
                           detail::as_statement(right));
}

}  // namespace csp
