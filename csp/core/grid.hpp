#pragma once

#include <initializer_list>

#include "csp/base/variable.hpp"

namespace csp {

/// Values read as the cells of a table, row by row from 0. The rows come in bands of equal height.
/// In a timetable a band is a day, a row is a period and a column is a room.
///
/// Any other value is *off the grid*: it has no row or column, clashes with nothing, and counts in
/// no rule.
struct Grid {
  static constexpr Value max_cells = Value{1} << 22;

  Value bands = 1;
  Value band_rows = 1;
  Value columns = 1;

  [[nodiscard]] Value rows() const { return bands * band_rows; }
  [[nodiscard]] Value cells() const { return rows() * columns; }
  [[nodiscard]] bool contains(Value value) const { return 0 <= value && value < cells(); }

  [[nodiscard]] Value cell(Value row, Value column) const { return row * columns + column; }
  [[nodiscard]] Value row(Value cell) const { return cell / columns; }
  [[nodiscard]] Value column(Value cell) const { return cell % columns; }
  [[nodiscard]] Value band(Value cell) const { return row(cell) / band_rows; }
};

}  // namespace csp
