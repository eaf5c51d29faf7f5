#pragma once

#include <optional>
#include <string>

#include "problems/sudoku/layout.hpp"

namespace ferz::sudoku {

// Plain checks that share nothing with the solver.

/// Two filled cells of one unit or cage that are equal.
struct Clash {
  int first;
  int second;
  std::string unit;
};

/// The first clash of a grid, which may have blanks. Throws Error if it is of another size.
std::optional<Clash> find_clash(const Layout& layout, const Grid& grid);

/// Whether `answer` is full, keeps the clues and the sums, and has no clash.
bool solves(const Layout& layout, const Grid& puzzle, const Grid& answer);

}  // namespace ferz::sudoku
