#pragma once

#include <cstdint>
#include <vector>

#include "csp/csp.hpp"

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

/// One constraint. Variables count from 0 and values from 1.
struct Conflicts {
  int first = 0;
  int second = 0;
  /// Entry `(a - 1) * values + (b - 1)` forbids `first = a` together with `second = b`.
  std::vector<bool> forbidden;
};

/// Throws an Error that says which parameter is out of range, if one is.
void validate(const Parameters& parameters);

/// The same on every platform. With all else equal, a greater tightness forbids the same pairs
/// and more, so a sweep follows one problem as it tightens.
std::vector<Conflicts> generate(const Parameters& parameters);

/// The generated problem, with its variables in order.
csp::Model model(const Parameters& parameters);

}  // namespace ferz::random
