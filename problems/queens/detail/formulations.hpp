#pragma once

#include "csp/csp.hpp"

namespace ferz::queens::detail {

// Two more ways to state the puzzle of `model`, which differ in what counts as a candidate. There,
// it is one queen a row: n^n candidates.

inline constexpr int max_squares_size = 100;

/// Any n of the n * n squares. Variable i is the square of queen i, counted row by row from 1, and
/// the queens are in ascending order by construction. Throws Error for a size out of range.
csp::Model squares_model(int n);

/// One queen a row and, by construction, one a column: n! candidates. The variables are those of
/// `model`. Throws Error for a size out of range.
csp::Model permutation_model(int n);

}  // namespace ferz::queens::detail
