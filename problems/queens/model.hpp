#pragma once

#include "csp/csp.hpp"
#include "problems/common/error.hpp"
#include "problems/queens/board.hpp"

namespace ferz::queens {

/// One variable a row, whose value is the queen's column, so `Solution::values()` is the answer.
/// On a torus, more variables follow those. It declares the rotations and reflections that keep the
/// placed and the blocked squares, and on a torus the shifts too.
///
/// Throws Error for a size out of range, a square off the board, a square both placed and blocked,
/// or placed queens that attack each other.
csp::Model model(const Board& board);

}  // namespace ferz::queens
