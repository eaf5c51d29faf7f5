#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "problems/sudoku/detail/sums.hpp"
#include "problems/sudoku/techniques.hpp"

namespace ferz::sudoku::detail {

/// A set of values, or of places in a unit. Value 1 and place 0 are the lowest bit.
using Bits = std::uint32_t;

inline Bits bit_of(int value) { return Bits{1} << (value - 1); }
inline int least_value(Bits values) { return std::countr_zero(values) + 1; }
inline Bits without_least(Bits bits) { return bits & (bits - 1); }

/// What the techniques look up about a layout. Two cells *see* each other if they must differ.
struct Geometry {
  explicit Geometry(const Layout& layout);

  [[nodiscard]] const std::vector<int>& cells_of(int unit) const {
    return layout.units()[unit].cells;
  }
  [[nodiscard]] int unit_count() const { return static_cast<int>(layout.units().size()); }
  [[nodiscard]] bool sees(int a, int b) const { return sight[a * layout.cell_count() + b] != 0; }

  Layout layout;
  std::vector<Sum> sums;
  // By cell.
  std::vector<std::vector<int>> units_of;
  std::vector<std::vector<int>> seen;
  std::vector<char> sight;
};

/// A grid with its pencil marks.
struct Marks {
  /// The givens have left the cells that they see.
  Marks(const Geometry& geometry, const Grid& puzzle);

  void apply(const Deduction& step);
  [[nodiscard]] bool has(int cell, int value) const {
    return (candidates[cell] & bit_of(value)) != 0;
  }
  /// Where in a unit a value is a candidate.
  [[nodiscard]] Bits places(int unit, int value) const;
  /// Appends those of the values that the cell has.
  void collect(int cell, Bits values, std::vector<Candidate>& out) const;

  const Geometry& geometry;
  Grid placed;
  /// None for a cell with a value.
  std::vector<Bits> candidates;

 private:
  void place(Candidate placement);
};

/// The first use of a technique that gains anything.
std::optional<Deduction> find(Technique technique, const Marks& marks);
std::optional<Deduction> find_chain(const Marks& marks);

}  // namespace ferz::sudoku::detail
