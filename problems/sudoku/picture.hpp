#pragma once

#include <span>
#include <string>

#include "problems/sudoku/alphabet.hpp"
#include "problems/sudoku/generate.hpp"
#include "problems/sudoku/techniques.hpp"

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

/// A page to print: the puzzles two abreast, and from a new sheet of paper their solutions.
std::string html_sheet(const Layout& layout, const Alphabet& alphabet,
                       std::span<const Generated> puzzles, std::string_view title);

// The first steps of an `Explanation` of the puzzle, each in words and on the grid as it then is.

/// Only the first and the last get a grid. A placed value stands in angle brackets. A step that
/// removes candidates shows all of them, those that go in round brackets, and a star on each cell
/// that it argues from.
std::string text_steps(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                       std::span<const Deduction> steps);
/// The candidates that it argues from have blue rings, and those that go are struck out in orange.
std::string svg_steps(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                      std::span<const Deduction> steps);

}  // namespace ferz::sudoku
