#pragma once

#include <cstdint>

#include "csp/csp.hpp"
#include "problems/common/error.hpp"

namespace ferz::random {

/// A class of random binary problems, known in the literature as model B: the shares are exact,
/// after rounding, and only their members are drawn.
struct Parameters {
  /// The most that the pairs of variables times the pairs of values may be.
  static constexpr std::int64_t max_entries = 100'000'000;
  static constexpr int max_variables = 1000;

  int variables = 10;
  int values = 5;
  /// The share of the pairs of variables that have a constraint.
  double density = 0.5;
  /// The share of the pairs of values that each constraint forbids.
  double tightness = 0.4;
  std::uint64_t seed = 0;
};

/// Throws an Error that says which parameter is out of range, if one is.
void validate(const Parameters& parameters);

/// The same problem on every platform, with values from 1. With all else equal, a greater tightness
/// forbids the same pairs and more, so a sweep follows one problem as it tightens. Throws Error as
/// `validate` does.
csp::Model model(const Parameters& parameters);

}  // namespace ferz::random
