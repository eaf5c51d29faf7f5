#include "problems/queens/detail/formulations.hpp"

#include <cstdlib>

#include "problems/common/error.hpp"
#include "problems/queens/model.hpp"

namespace ferz::queens::detail {

csp::Model squares_model(int n) {
  if (n < 1 || n > max_squares_size) {
    throw Error(fmt::format("the squares model takes 1 to {} queens, not {}", max_squares_size, n));
  }
  const auto at_peace = [n](std::span<const csp::Value> squares) {
    const auto first = std::div(static_cast<int>(squares[0] - 1), n);
    const auto second = std::div(static_cast<int>(squares[1] - 1), n);
    const int rows = std::abs(first.quot - second.quot);
    const int columns = std::abs(first.rem - second.rem);
    return rows != 0 && columns != 0 && rows != columns;
  };
  csp::Model squares;
  const auto queen = squares.int_vars(n, 1, csp::Value{n} * n);
  for (int i = 1; i < n; ++i) {
    squares.add_by_construction(csp::at_most({queen[i - 1]}, queen[i] - 1));
    for (int j = 0; j < i; ++j) squares.add(csp::predicate({queen[j], queen[i]}, at_peace));
  }
  return squares;
}

csp::Model permutation_model(int n) {
  csp::Model permutation = model({.size = n});
  permutation.add_by_construction(csp::all_different(permutation.variables()));
  return permutation;
}

}  // namespace ferz::queens::detail
