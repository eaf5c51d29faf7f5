#pragma once

#include <functional>
#include <span>
#include <vector>

#include "csp/base/detail/lists.hpp"
#include "csp/constraints/terms.hpp"
#include "csp/core/call.hpp"

namespace csp::detail {

/// Says whether these values, one for each operand, satisfy a constraint.
using Meaning = std::function<bool(std::span<const Value>)>;
/// Appends a constraint's propagators, which may refer to what the function has captured.
using Enforcement = std::function<void(Propagators&)>;
/// Says what a constraint is called. Few ask, so the answer is not kept.
using Naming = std::function<Call()>;

/// A constraint from its two halves. Asked for domain consistency, it also tries tuples against
/// its meaning, where they are few.
ConstraintPtr define(Naming naming, std::vector<Operand> operands, Meaning meaning,
                     Enforcement enforcement);

/// The enforcement by one propagator, which may refer to these arguments of its constructor.
template <typename Enforcer, typename... Arguments>
Enforcement enforced_by(Arguments... arguments) {
  return [... kept = std::move(arguments)](Propagators& out) {
    out.push_back(std::make_unique<Enforcer>(kept...));
  };
}

/// How many of the atoms hold, each for the value at its position.
inline Value count_holding(std::span<const Atom> atoms, std::span<const Value> values) {
  Value count = 0;
  for (std::size_t i = 0; i < atoms.size(); ++i) count += atoms[i].holds(values[i]) ? 1 : 0;
  return count;
}

/// The operands of any lists and single arguments, in order.
template <typename... Arguments>
std::vector<Operand> operands(const Arguments&... arguments) {
  std::vector<Operand> all;
  const auto add = [&]<typename Argument>(const Argument& argument) {
    if constexpr (std::is_convertible_v<Argument, Operand>) {
      all.emplace_back(argument);
    } else {
      all.insert(all.end(), argument.begin(), argument.end());
    }
  };
  (add(arguments), ...);
  return all;
}

/// The total of some sizes. Throws Error if one is negative, or the total exceeds 2^60.
Value total_size(std::span<const Value> sizes);

/// One member of each item.
template <typename Item, typename Member>
std::vector<Operand> column(const std::vector<Item>& items, Member Item::*member) {
  std::vector<Operand> all;
  all.reserve(items.size());
  for (const Item& item : items) all.emplace_back(item.*member);
  return all;
}

/// The naming by a copy of these arguments: atoms, operands, and lists of either.
template <typename... Arguments>
Naming called(const char* name, const Arguments&... arguments) {
  return [=] {
    const auto convert = []<typename T>(const T& argument) -> Call::Argument {
      if constexpr (std::is_convertible_v<T, Operand>) {
        return Operand(argument);
      } else if constexpr (RangeOf<T, Operand>) {
        return operands(argument);
      } else {
        return argument;
      }
    };
    return Call{name, {convert(arguments)...}};
  };
}

}  // namespace csp::detail
