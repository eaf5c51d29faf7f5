#pragma once

#include <algorithm>

#include "apps/flatzinc/program.hpp"

namespace ferz::flatzinc {

inline Ranges ranges_of(std::vector<csp::Value> values) {
  std::sort(values.begin(), values.end());
  Ranges ranges;
  for (const csp::Value value : values) {
    if (ranges.empty() || value - 1 > ranges.back().max) ranges.push_back({value, value});
    ranges.back().max = value;
  }
  return ranges;
}

/// The values of `left` that `right` has once `shift` is added to it.
inline Ranges intersection(const Ranges& left, const Ranges& right, csp::Value shift = 0) {
  Ranges common;
  for (auto a = left.begin(), b = right.begin(); a != left.end() && b != right.end();) {
    const csp::Interval both{std::max(a->min, b->min + shift), std::min(a->max, b->max + shift)};
    if (both.size() > 0) common.push_back(both);
    ++(a->max < b->max + shift ? a : b);
  }
  return common;
}

}  // namespace ferz::flatzinc
