#pragma once

#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

/// Item i goes into bin `bins[i]`, counted from 0, and `loads[b]` is the total size in bin b. The
/// loads' domains give the capacities. It bounds the loads, moves items by them, and fails if the
/// items need more bins than there are. Throws Error unless each item has a size of 0 or more, and
/// all together have at most 2^60.
ConstraintPtr bin_packing(const Terms& bins, const Numbers& sizes, const Terms& loads);

/// It covers `x` up to, but not including, `x + width`, and likewise for `y`. With a side of 0 or
/// less it covers nothing.
struct Rectangle {
  Term x;
  Term y;
  Operand width;
  Operand height;
};

/// No two rectangles overlap. It parts two that have only one way left to be apart, and adds a
/// `cumulative` along each axis.
ConstraintPtr no_overlap(std::vector<Rectangle> rectangles);

}  // namespace csp
