#pragma once

#include <vector>

#include "problems/random/model.hpp"

namespace ferz::random::detail {

/// One constraint. Variables count from 0 and values from 1.
struct Conflicts {
  int first = 0;
  int second = 0;
  /// Entry `(a - 1) * values + (b - 1)` forbids `first = a` together with `second = b`.
  std::vector<bool> forbidden;
};

/// The constraints of `model`.
std::vector<Conflicts> generate(const Parameters& parameters);

}  // namespace ferz::random::detail
