#include "problems/queens/model.hpp"

#include <algorithm>
#include <memory>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include "problems/queens/check.hpp"

namespace ferz::queens {
namespace {

/// One of the eight ways to turn or flip a board: bit 0 mirrors the columns, bit 1 the rows, and
/// bit 2 then swaps the two. The ways 8 and 9 shift a torus by one column and by one row.
Square turned(Square square, int way, int n) {
  if (way == 8) return {square.row, square.column % n + 1};
  if (way == 9) return {square.row % n + 1, square.column};
  if ((way & 1) != 0) square.column = n + 1 - square.column;
  if ((way & 2) != 0) square.row = n + 1 - square.row;
  return (way & 4) != 0 ? Square{square.column, square.row} : square;
}

void declare_symmetries(Board board, std::vector<csp::Var> vars, csp::Model& model) {
  const int n = board.size;
  const auto column = std::make_shared<const std::vector<csp::Var>>(std::move(vars));
  for (auto* list : {&board.placed, &board.blocked}) std::sort(list->begin(), list->end());
  for (int way = 1; way < (board.torus ? 10 : 8); ++way) {
    const auto keeps = [&](const std::vector<Square>& list) {
      return std::all_of(list.begin(), list.end(), [&](Square square) {
        return std::binary_search(list.begin(), list.end(), turned(square, way, n));
      });
    };
    if (!keeps(board.placed) || !keeps(board.blocked)) continue;
    model.add_symmetry([column, way, n](csp::Choice queen) {
      if (queen.var.index() >= column->size()) return queen;
      const Square image = turned({queen.var.index() + 1, queen.value}, way, n);
      return csp::Choice{(*column)[image.row - 1], image.column};
    });
  }
}

}  // namespace

csp::Model model(const Board& board) {
  validate(board);
  const int n = board.size;
  csp::Model model;
  auto column = model.int_vars(n, 1, n);
  const auto across = [&](int row, int steps) -> csp::Term {
    if (!board.torus) return column[row] + steps;
    return csp::term_of(model, (column[row] + (steps % n + n)) % n);
  };
  model.add(csp::all_different(column));
  for (const int slope : {+1, -1}) {
    const auto line = [&](int row) { return across(row, slope * row); };
    model.add(csp::all_different(ranges::views::iota(0, n) | ranges::views::transform(line)));
  }
  for (int row = 0; row < n && board.knights; ++row) {
    for (const auto& [down, right] : {std::pair(1, 2), {1, -2}, {2, 1}, {2, -1}}) {
      const int other = (row + down) % n;
      if (board.torus ? other == row : other != row + down) continue;
      model.add(across(row, right) != across(other, 0));
    }
  }
  for (const Square s : board.placed) model.add(column[s.row - 1] == s.column);
  for (const Square s : board.blocked) model.add(column[s.row - 1] != s.column);
  declare_symmetries(board, std::move(column), model);
  return model;
}

}  // namespace ferz::queens
