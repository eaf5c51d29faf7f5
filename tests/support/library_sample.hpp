#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tests/support/sample.hpp"

namespace support {

/// A constraint of the library, and what it should mean for the values of all variables.
struct Specimen {
  csp::ConstraintPtr constraint;
  std::function<bool(const Values&)> test;
};

/// The kinds that `specimen` makes.
std::vector<std::string_view> specimen_kinds();

/// A random constraint of one kind. With `repeats`, a variable may come more than once in it.
Specimen specimen(std::string_view kind, std::span<const csp::Var> vars, csp::Random& random,
                  bool repeats);

/// Seven variables, one of them wide, under constraints of any kinds.
Sample random_library_model(std::uint64_t seed);

}  // namespace support
