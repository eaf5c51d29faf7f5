#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "csp/base/variable.hpp"

namespace csp {

/// Variables in rows and columns, counted from 0. As a range it has all of them, row by row.
class Matrix {
 public:
  Matrix() = default;

  [[nodiscard]] std::size_t row_count() const { return rows_; }
  [[nodiscard]] std::size_t column_count() const { return columns_; }

  /// These throw Error for a row or a column that there is not. A row refers to the matrix.
  [[nodiscard]] std::span<const Var> operator[](std::size_t i) const { return row(i); }
  [[nodiscard]] std::span<const Var> row(std::size_t i) const;
  [[nodiscard]] std::vector<Var> column(std::size_t j) const;

  [[nodiscard]] std::vector<std::vector<Var>> rows() const;
  [[nodiscard]] std::vector<std::vector<Var>> columns() const;

  [[nodiscard]] auto begin() const { return cells_.begin(); }
  [[nodiscard]] auto end() const { return cells_.end(); }

 private:
  friend class Model;

  std::vector<Var> cells_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

}  // namespace csp
