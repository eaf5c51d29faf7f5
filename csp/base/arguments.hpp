#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include "csp/base/variable.hpp"

namespace csp {
namespace detail {

template <typename Range, typename Item>
concept RangeOf = requires(Range& range) {
  { *std::begin(range) } -> std::convertible_to<Item>;
};

}  // namespace detail

/// An argument that takes a variable, a term or a number.
struct Operand {
  // NOLINTBEGIN(google-explicit-constructor)
  Operand(Value number) : number(detail::checked(number)) {}
  Operand(detail::Lossy auto number) : number(detail::checked(number)) {}
  Operand(Term term) : term(term) {}
  Operand(Var var) : term(var) {}
  // NOLINTEND(google-explicit-constructor)

  std::optional<Term> term;
  /// The value, if there is no term.
  Value number = 0;
};

/// An argument that takes any range or braced list of numbers, of any type.
struct Numbers : std::vector<Value> {
  Numbers() = default;
  Numbers(std::initializer_list<detail::Whole> numbers) {
    for (const auto number : numbers) push_back(detail::checked(number));
  }

  template <detail::RangeOf<detail::Whole> Range>
  requires(!std::same_as<std::remove_cvref_t<Range>, Numbers>)
      // NOLINTNEXTLINE(google-explicit-constructor,bugprone-forwarding-reference-overload)
      Numbers(Range&& range) {
    for (const auto& number : std::forward<Range>(range)) push_back(detail::checked(number));
  }
};

}  // namespace csp
