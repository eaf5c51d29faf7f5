#include "csp/model/matrix.hpp"

namespace csp {

std::span<const Var> Matrix::row(std::size_t i) const {
  if (i >= rows_) throw Error("a matrix has no such row");
  return std::span(cells_).subspan(i * columns_, columns_);
}

std::vector<Var> Matrix::column(std::size_t j) const {
  if (j >= columns_) throw Error("a matrix has no such column");
  std::vector<Var> vars(rows_);
  for (std::size_t i = 0; i < rows_; ++i) vars[i] = row(i)[j];
  return vars;
}

std::vector<std::vector<Var>> Matrix::rows() const {
  std::vector<std::vector<Var>> all(rows_);
  for (std::size_t i = 0; i < rows_; ++i) all[i].assign(row(i).begin(), row(i).end());
  return all;
}

std::vector<std::vector<Var>> Matrix::columns() const {
  std::vector<std::vector<Var>> all(columns_);
  for (std::size_t j = 0; j < columns_; ++j) all[j] = column(j);
  return all;
}

}  // namespace csp
