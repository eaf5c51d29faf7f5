#pragma once

#include <string>

#include "problems/common/error.hpp"
#include "problems/queens/board.hpp"

namespace ferz::queens {

// Row 1 is at the top in both, as it comes first in an answer. They throw Error unless each row has
// a queen on the board.

/// A line a row: `Q` for a queen, `x` for a blocked square, `.` for any other.
std::string text_board(const Board& board, Columns columns);

/// Placed queens stand on a gold square, and blocked squares are crossed out.
std::string svg_board(const Board& board, Columns columns);

}  // namespace ferz::queens
