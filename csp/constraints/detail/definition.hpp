#pragma once

#include <functional>
#include <span>
#include <vector>

#include "csp/base/detail/lists.hpp"
#include "csp/constraints/terms.hpp"
#include "csp/core/constraint.hpp"

namespace csp::detail {

/// Says whether these values, one for each operand, satisfy a constraint.
using Meaning = std::function<bool(std::span<const Value>)>;
/// Appends a constraint's propagators, which may refer to what the function has captured.
using Enforcement = std::function<void(Propagators&)>;

/// A constraint from its two halves. Asked for domain consistency, it also tries tuples against
/// its meaning, where they are few.
ConstraintPtr define(std::vector<Operand> operands, Meaning meaning, Enforcement enforcement);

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

}  // namespace csp::detail
