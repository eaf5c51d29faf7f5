#include "problems/queens/check.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "problems/common/error.hpp"
#include "problems/queens/detail/notation.hpp"

namespace ferz::queens {
namespace {

using detail::name;

bool on_board(Square square, int n) {
  return std::min(square.row, square.column) >= 1 && std::max(square.row, square.column) <= n;
}

/// Sentences, of which only the first are kept: a huge board could have millions.
class FaultList {
 public:
  template <typename Sentence>
  void add(const Sentence& sentence) {
    if (++count_ <= max_faults) kept_.push_back(sentence());
  }

  std::vector<std::string> take() && {
    if (count_ > max_faults) kept_.push_back(fmt::format("and {} more", count_ - max_faults));
    return std::move(kept_);
  }

 private:
  std::vector<std::string> kept_;
  std::size_t count_ = 0;
};

// `queen(i)` is the i-th in order of rows. Those off the board are passed over.

template <typename Queen>
void find_leaps(std::size_t count, const Queen& queen, const Board& board, FaultList& found) {
  const int n = board.size;
  const auto apart = [&](std::int64_t a, std::int64_t b, int steps) {
    return std::abs(a - b) == steps ||
           (board.torus && ((a - b + steps) % n == 0 || (b - a + steps) % n == 0));
  };
  // Only the next two rows are in reach, and on a torus the first two from the last two.
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 1; j < count; j = j == i + 2 ? std::max(j + 1, count - 2) : j + 1) {
      const Square a = queen(i);
      const Square b = queen(j);
      if (!on_board(a, n) || !on_board(b, n)) continue;
      const bool leap = (apart(a.row, b.row, 1) && apart(a.column, b.column, 2)) ||
                        (apart(a.row, b.row, 2) && apart(a.column, b.column, 1));
      if (!leap) continue;
      found.add([&] {
        return fmt::format("the queens on {} and {} attack each other as knights", name(a, n),
                           name(b, n));
      });
    }
  }
}

template <typename Queen>
void find_attacks(std::size_t count, const Queen& queen, const Board& board, FaultList& found) {
  const int n = board.size;
  if (board.knights) find_leaps(count, queen, board, found);
  struct Direction {
    int by_row;
    int by_column;
    const char* line;
  };
  for (const Direction way :
       {Direction{1, 0, "row"}, {0, 1, "column"}, {1, 1, "diagonal"}, {1, -1, "diagonal"}}) {
    const auto line_of = [&](Square s) {
      const auto line = way.by_row * s.row + way.by_column * s.column + n;
      return board.torus ? line % n : line;
    };
    // Bits fit the cache, so they look first.
    std::vector<bool> used(3 * std::size_t(n) + 1);
    bool any = false;
    for (std::size_t i = 0; i < count && !any; ++i) {
      if (!on_board(queen(i), n)) continue;
      any = used[line_of(queen(i))];
      used[line_of(queen(i))] = true;
    }
    std::vector<std::uint32_t> last_on_line(any ? used.size() : 0);
    for (std::uint32_t i = 0; i < count && any; ++i) {
      if (!on_board(queen(i), n)) continue;
      const std::uint32_t last = std::exchange(last_on_line[line_of(queen(i))], i + 1);
      if (last == 0) continue;
      found.add([&] {
        return fmt::format("the queens on {} and {} attack each other along a {}",
                           name(queen(last - 1), n), name(queen(i), n), way.line);
      });
    }
  }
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
  if (board.placed.empty()) return;
  auto placed = board.placed;
  std::sort(placed.begin(), placed.end());
  placed.erase(std::unique(placed.begin(), placed.end()), placed.end());
  for (const Square square : board.blocked) {
    if (!std::binary_search(placed.begin(), placed.end(), square)) continue;
    throw Error(fmt::format("the square {} is both placed and blocked", name(square, n)));
  }
  FaultList attacks;
  find_attacks(
      placed.size(), [&](std::size_t i) { return placed[i]; }, board, attacks);
  if (const auto found = std::move(attacks).take(); !found.empty()) throw Error(found.front());
}

std::vector<std::string> faults(const Board& board, Columns columns) {
  const int n = board.size;
  if (std::ssize(columns) != n) {
    return {fmt::format("{} queens are given, and the board needs {}", columns.size(), n)};
  }
  FaultList found;
  const auto queen = [&](std::size_t i) {
    return Square{static_cast<std::int64_t>(i) + 1, columns[i]};
  };
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (on_board(queen(i), n)) continue;
    found.add(
        [&] { return fmt::format("row {} has column {}, off the board", i + 1, columns[i]); });
  }
  find_attacks(columns.size(), queen, board, found);
  const auto holds = [&](Square s) { return on_board(s, n) && columns[s.row - 1] == s.column; };
  for (const Square square : board.placed) {
    if (!holds(square)) found.add([&] { return name(square, n) + " must hold a queen"; });
  }
  for (const Square square : board.blocked) {
    if (holds(square)) found.add([&] { return name(square, n) + " must not hold a queen"; });
  }
  return std::move(found).take();
}

}  // namespace ferz::queens
