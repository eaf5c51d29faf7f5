#include "problems/queens/check.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "problems/common/error.hpp"
#include "problems/queens/notation.hpp"

namespace ferz::queens {
namespace {

bool on_board(Square square, int n) {
  return std::min(square.row, square.column) >= 1 && std::max(square.row, square.column) <= n;
}

std::vector<std::string> attacks(const std::set<Square>& queens, int n) {
  struct Direction {
    int by_row;
    int by_column;
    const char* line;
  };
  std::vector<std::string> found;
  for (const auto& [by_row, by_column, line] :
       {Direction{1, 0, "row"}, {0, 1, "column"}, {1, 1, "diagonal"}, {1, -1, "diagonal"}}) {
    std::unordered_map<std::int64_t, Square> last_on_line;
    for (const Square queen : queens) {
      const auto [last, is_first] =
          last_on_line.try_emplace(by_row * queen.row + by_column * queen.column, queen);
      if (is_first) continue;
      found.push_back(fmt::format("the queens on {} and {} attack each other along a {}",
                                  name(last->second, n), name(queen, n), line));
      last->second = queen;
    }
  }
  return found;
}

}  // namespace

void validate(const Board& board) {
  const int n = board.size;
  if (n < 1 || n > Board::max_size) {
    throw Error(fmt::format("the board size must be from 1 to {}, not {}", Board::max_size, n));
  }
  for (const auto* list : {&board.placed, &board.blocked}) {
    for (const Square square : *list) {
      if (on_board(square, n)) continue;
      throw Error(fmt::format("the square {} is off the {} by {} board", name(square, n), n, n));
    }
  }
  const std::set<Square> placed(board.placed.begin(), board.placed.end());
  for (const Square square : board.blocked) {
    if (!placed.contains(square)) continue;
    throw Error(fmt::format("the square {} is both placed and blocked", name(square, n)));
  }
  if (const auto found = attacks(placed, n); !found.empty()) throw Error(found.front());
}

std::vector<std::string> faults(const Board& board, Columns columns) {
  const int n = board.size;
  if (std::ssize(columns) != n) {
    return {fmt::format("{} queens are given, and the board needs {}", columns.size(), n)};
  }
  std::vector<std::string> found;
  std::set<Square> queens;
  for (int row = 1; row <= n; ++row) {
    if (const Square queen{row, columns[row - 1]}; on_board(queen, n)) {
      queens.insert(queen);
    } else {
      found.push_back(fmt::format("row {} has column {}, off the board", row, queen.column));
    }
  }
  for (auto& attack : attacks(queens, n)) found.push_back(std::move(attack));
  for (const Square square : board.placed) {
    if (!queens.contains(square)) found.push_back(name(square, n) + " must hold a queen");
  }
  for (const Square square : board.blocked) {
    if (queens.contains(square)) found.push_back(name(square, n) + " must not hold a queen");
  }
  return found;
}

}  // namespace ferz::queens
