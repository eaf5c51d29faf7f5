#pragma once

#include <cstdint>
#include <optional>

#include "csp/csp.hpp"
#include "problems/sudoku/layout.hpp"

namespace ferz::sudoku {

/// A puzzle that a `Generator` has made.
struct Generated {
  /// It has exactly one solution.
  Grid puzzle;
  /// Whether no clue can be removed. That is so unless a limit or a cancellation came first.
  bool minimal = false;
};

/// Makes puzzles. The same layout and seed give the same puzzles in the same order.
class Generator {
 public:
  /// The time limit runs from here.
  Generator(const Layout& layout, const csp::Options& options);

  /// Nothing if a limit came before a full grid. Throws Error if the layout has none.
  std::optional<Generated> next();

  /// The work for all puzzles so far.
  [[nodiscard]] csp::Stats stats() const { return batch_.stats(); }

 private:
  Generator(const Layout& layout, const csp::Model& model, const csp::Options& options);
  std::optional<Grid> random_solution();

  int size_;
  std::vector<csp::Var> cells_;
  csp::Batch batch_;
  csp::Random random_;
};

}  // namespace ferz::sudoku
