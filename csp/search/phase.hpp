#pragma once

#include <cstdint>
#include <vector>

#include "csp/base/variable.hpp"

namespace csp {

/// Which variable of a phase to branch on. Of equals, it is the earliest.
enum class Pick : std::uint8_t {
  first,
  fewest_values,
  most_values,
  least_min,
  greatest_max,
  /// The one in most constraints.
  most_constraints,
  /// Fewest values, and of those the one in most constraints.
  most_constrained,
  /// The one with the widest gap between its two least values.
  greatest_regret,
  /// Fewest values for the failures that it has had a part in.
  most_failed,
  random,
};

/// What to try first. The other branch is its negation.
enum class Try : std::uint8_t {
  min,
  max,
  /// The value with as many below it as above; of two, the lower.
  median,
  /// The value nearest to the mean of the bounds; of two, the lower.
  middle,
  nearest_zero,
  random,
  lower_half,
  upper_half,
  not_min,
  not_max,
};

/// One stage of a search order. It ends when its variables are fixed.
struct Phase {
  std::vector<Term> terms;
  Pick pick = Pick::first;
  Try branch = Try::min;
};

/// How long a learning search keeps to the phases, before they take turns with its own orders.
enum class Obedience : std::uint8_t {
  always,
  /// Until the first solution, or 2,000 failures.
  at_first,
  never,
};

}  // namespace csp
