#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "problems/common/error.hpp"

namespace ferz::sudoku {

/// The cells row by row: a value from 1, or 0 for a blank.
using Grid = std::vector<std::uint8_t>;

/// The shape of a puzzle: which cells must all differ.
class Layout {
 public:
  /// The sizes that have boxes.
  static constexpr std::array<int, 6> sizes{4, 6, 9, 12, 16, 25};

  /// A row, column, box, region or diagonal.
  struct Unit {
    /// Such as "row 3".
    std::string name;
    std::vector<int> cells;
  };

  /// Cells of a killer Sudoku that add up to a sum, with no value twice.
  struct Cage {
    int sum = 0;
    /// Ascending, once a layout has them.
    std::vector<int> cells;
  };

  static constexpr int max_size_with_cages = 12;

  /// Boxes are as square as they can be, and wider than high. Throws Error for another size.
  explicit Layout(int size = 9, bool diagonal = false);

  /// A jigsaw: `regions` has a number from 0 for each cell. Throws Error unless they are n regions
  /// of n cells, with n at most 25.
  Layout(std::vector<int> regions, bool diagonal);

  /// The number of rows, of columns and of values.
  [[nodiscard]] int size() const { return size_; }
  /// The square of that.
  [[nodiscard]] int cell_count() const { return size_ * size_; }
  /// Whether the two long diagonals are units.
  [[nodiscard]] bool diagonal() const { return diagonal_; }
  /// The box or region of a cell, from 0.
  [[nodiscard]] int region(int cell) const { return regions_[cell]; }
  /// The rows, the columns, the regions and any diagonals.
  [[nodiscard]] const std::vector<Unit>& units() const { return units_; }

  /// Throws Error if a cell is outside the grid or in a cage already, or if no values make the sum.
  void add_cage(Cage cage);
  [[nodiscard]] const std::vector<Cage>& cages() const { return cages_; }

 private:
  void add_units(const char* region_word);

  int size_;
  bool diagonal_;
  std::vector<int> regions_;
  std::vector<Unit> units_;
  std::vector<Cage> cages_;
};

}  // namespace ferz::sudoku
