#pragma once

// `x == y` has two meanings. To C++ it says whether two handles are the same, and to a model that
// two values are equal. So `(x == y) + (y == z)` cannot know which it is until it is used. The
// operators here keep both: the result for handles, and the operands for `Linear` to read.

#include <type_traits>

#include "csp/base/value.hpp"

namespace csp {
namespace detail {

template <typename Operator, typename Left, typename Right, typename Result>
struct Operation {
  using AsHandles = Result;

  Left left;
  Right right;
  Result result;

  // NOLINTNEXTLINE(google-explicit-constructor): it stands for the built-in operator's result.
  operator Result() const { return result; }
};

template <typename T>
auto as_handles(const T& operand) {
  if constexpr (OnHandles<T>) {
    return static_cast<typename T::AsHandles>(operand);
  } else {
    return operand;
  }
}

template <typename Operator, typename Left, typename Right>
auto operation(const Left& left, const Right& right) {
  const auto result = Operator()(as_handles(left), as_handles(right));
  return Operation<Operator, Left, Right, std::decay_t<decltype(result)>>{left, right, result};
}

template <typename T>
concept PlainNumber = std::is_scalar_v<T> && Number<T>;

/// With a variable on either side, an operator has only the model's meaning.
template <typename Left, typename Right>
concept Twofold = (OnHandles<Left> && (OnHandles<Right> || PlainNumber<Right>)) ||
                  (OnHandles<Right> && PlainNumber<Left>);

}  // namespace detail

#define CSP_ON_HANDLES(symbol, Operator)                \
  template <typename Left, typename Right>              \
  requires detail::Twofold<Left, Right>                 \
  auto operator symbol(const Left& l, const Right& r) { \
    return detail::operation<std::Operator<>>(l, r);    \
  }

CSP_ON_HANDLES(+, plus)
CSP_ON_HANDLES(-, minus)
CSP_ON_HANDLES(*, multiplies)
CSP_ON_HANDLES(==, equal_to)
CSP_ON_HANDLES(!=, not_equal_to)
CSP_ON_HANDLES(<, less)
CSP_ON_HANDLES(>, greater)
CSP_ON_HANDLES(<=, less_equal)
CSP_ON_HANDLES(>=, greater_equal)
CSP_ON_HANDLES(/, divides)
CSP_ON_HANDLES(%, modulus)
// These mean nothing to a model, so that using one there does not compile.
CSP_ON_HANDLES(&, bit_and)
CSP_ON_HANDLES(|, bit_or)
CSP_ON_HANDLES(^, bit_xor)

#undef CSP_ON_HANDLES

// Beside a plain `bool` these two stay C++'s own, so that `i < n && vars[i] == x` short-circuits.

template <detail::OnHandles Left, detail::OnHandles Right>
auto operator&&(const Left& left, const Right& right) {
  return detail::operation<std::logical_and<>>(left, right);
}

template <detail::OnHandles Left, detail::OnHandles Right>
auto operator||(const Left& left, const Right& right) {
  return detail::operation<std::logical_or<>>(left, right);
}

template <detail::OnHandles T>
auto operator!(const T& operand) {
  return operand == 0;
}

template <detail::OnHandles T>
auto operator-(const T& operand) {
  return 0 - operand;
}

}  // namespace csp
