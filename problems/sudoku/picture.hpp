#pragma once

#include <string>

#include "problems/sudoku/alphabet.hpp"

namespace ferz::sudoku {

// `grid` is a solution, or the same object as `puzzle` to show that alone. Both throw Error if
// the sizes differ.

/// A grid with borders around its regions. In a solution the givens stand in brackets. With boxes,
/// the reader takes it back.
std::string text_board(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                       const Grid& grid);

/// Givens are bold and black on grey, and the other values blue.
std::string svg_board(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                      const Grid& grid);

}  // namespace ferz::sudoku
