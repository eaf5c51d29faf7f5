#pragma once

#include <string>
#include <vector>

#include "problems/common/svg.hpp"
#include "problems/sudoku/alphabet.hpp"

namespace ferz::sudoku::detail {

inline constexpr int cell_side = 40;
inline constexpr int board_margin = 10;

/// Where a row or a column starts in a picture.
inline int edge_of(int line) { return board_margin + cell_side * line; }

/// The cells, which are all as wide, with borders around their regions.
std::string bordered(const Layout& layout, const std::vector<std::string>& cells);

/// Draws a board at the origin. `fills` is empty, or has a colour or null for each cell.
void draw_board(Svg& svg, const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                const Grid& grid, const std::vector<const char*>& fills = {});

}  // namespace ferz::sudoku::detail
