#pragma once

#include <string>
#include <variant>
#include <vector>

#include "csp/base/arguments.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

/// A constraint as data. One of the library has the name of the function that makes it.
struct Call {
  using Argument = std::variant<Operand, std::vector<Operand>, Atom, std::vector<Atom>,
                                std::vector<Interval>, ConstraintPtr>;

  std::string name;
  std::vector<Argument> arguments;
};

}  // namespace csp
