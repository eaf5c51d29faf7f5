#pragma once

#include <vector>

#include "csp/csp.hpp"
#include "problems/sudoku/layout.hpp"

namespace ferz::sudoku {

/// The rules, with one variable a cell, row by row. Puzzles go to a `csp::Batch` of it as givens.
csp::Model model(const Layout& layout);

/// The rules and the clues of one puzzle.
csp::Model model(const Layout& layout, const Grid& puzzle);

/// Appends a puzzle's clues. `cells` are the model's variables.
void add_givens(const Grid& puzzle, std::span<const csp::Var> cells,
                std::vector<csp::Atom>& givens);

}  // namespace ferz::sudoku
