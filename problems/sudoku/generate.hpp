#pragma once

#include <cstdint>
#include <optional>

#include "csp/csp.hpp"
#include "problems/sudoku/layout.hpp"
#include "problems/sudoku/techniques.hpp"

namespace ferz::sudoku {

/// A puzzle that a `Generator` has made.
struct Generated {
  /// It has exactly one solution.
  Grid puzzle;
  /// Whether no clue can be removed, as far as the style allows. That is so unless a limit or a
  /// cancellation came first.
  bool minimal = false;
  Grid solution;
};

/// What a puzzle is to be like.
struct Style {
  /// As `Explanation::grade` gives it.
  std::optional<Grade> grade;
  /// Whether a half turn takes each clue to a clue.
  bool symmetric = false;
};

/// Makes puzzles. The same layout and seed give the same puzzles in the same order.
class Generator {
 public:
  /// The time limit runs from here.
  Generator(const Layout& layout, const csp::Options& options);

  /// Nothing if a limit came before a full grid. Throws Error if the layout has none.
  std::optional<Generated> next();
  /// The same, but nothing if a limit came before a puzzle of the grade. Throws Error if 2,000
  /// tries give none.
  std::optional<Generated> next(const Style& style);

  /// The work for all puzzles so far.
  [[nodiscard]] csp::Stats stats() const { return batch_.stats(); }

 private:
  Generator(const Layout& layout, const csp::Model& model, const csp::Options& options);
  std::optional<Grid> random_solution();
  Generated thin_out(const Grid& solution, const Style& style);

  int size_;
  bool has_cages_;
  Explainer explainer_;
  std::vector<csp::Var> cells_;
  csp::Batch batch_;
  csp::Random random_;
};

}  // namespace ferz::sudoku
