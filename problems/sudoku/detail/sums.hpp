#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "problems/sudoku/layout.hpp"

namespace ferz::sudoku::detail {

/// Cells that differ and add up to a sum: a cage, or what the cages inside a unit leave of it.
struct Sum {
  Layout::Cage cage;
  std::optional<int> unit;
};

inline std::vector<Sum> sums_of(const Layout& layout) {
  std::vector<Sum> sums;
  sums.reserve(layout.cages().size());
  for (const auto& cage : layout.cages()) sums.push_back({cage});
  for (int unit = 0; unit < std::ssize(layout.units()); ++unit) {
    const auto& cells = layout.units()[unit].cells;
    Layout::Cage rest{layout.size() * (layout.size() + 1) / 2, cells};
    for (const auto& cage : layout.cages()) {
      if (!std::ranges::includes(cells, cage.cells)) continue;
      rest.sum -= cage.sum;
      for (const int cell : cage.cells) std::erase(rest.cells, cell);
    }
    if (!rest.cells.empty() && rest.cells != cells) sums.push_back({rest, unit});
  }
  return sums;
}

}  // namespace ferz::sudoku::detail
