#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

namespace ferz::sudoku::detail {

/// Boxes are as square as they can be, and wider than high.
inline int box_height(int size) {
  auto height = static_cast<int>(std::sqrt(size));
  while (size % height != 0) --height;
  return height;
}

/// "r1c2" for the second cell.
inline std::string cell_name(int size, int cell) {
  return fmt::format("r{}c{}", cell / size + 1, cell % size + 1);
}

}  // namespace ferz::sudoku::detail
