#include "problems/sudoku/detail/drawing.hpp"

#include <algorithm>

namespace ferz::sudoku::detail {
namespace {

/// Where regions meet. Rows and columns count from 0, and may lie just outside the grid.
class Borders {
 public:
  explicit Borders(const Layout& layout) : layout_(layout) {}

  [[nodiscard]] bool above(int row, int column) const {
    return region(row - 1, column) != region(row, column);
  }
  [[nodiscard]] bool left_of(int row, int column) const {
    return region(row, column - 1) != region(row, column);
  }

  [[nodiscard]] bool any_above(int row) const {
    for (int column = 0; column < layout_.size(); ++column) {
      if (above(row, column)) return true;
    }
    return false;
  }

  [[nodiscard]] bool any_left_of(int column) const {
    for (int row = 0; row < layout_.size(); ++row) {
      if (left_of(row, column)) return true;
    }
    return false;
  }

  /// The character at the top left corner of a cell.
  [[nodiscard]] char corner(int row, int column) const {
    const bool across = above(row, column - 1) || above(row, column);
    const bool down = left_of(row - 1, column) || left_of(row, column);
    return " -|+"[(across ? 1 : 0) + (down ? 2 : 0)];
  }

 private:
  [[nodiscard]] int region(int row, int column) const {
    const int n = layout_.size();
    return std::min(row, column) < 0 || std::max(row, column) >= n
               ? -1
               : layout_.region(row * n + column);
  }

  const Layout& layout_;
};

/// A dashed line just inside the cage, and its sum in the first corner.
void draw_cage(Svg& svg, int n, const Layout::Cage& cage) {
  constexpr int inset = 3;
  const auto has = [&](int row, int column) {
    return column >= 0 && column < n && std::ranges::binary_search(cage.cells, row * n + column);
  };
  std::string path;
  for (const int cell : cage.cells) {
    const int row = cell / n;
    const int column = cell % n;
    for (const auto& [down, right] : {std::pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
      if (has(row + down, column + right)) continue;
      // Each end of a side stops short at an outer corner, and runs on at an inner one.
      for (const int way : {-1, 1}) {
        const int along_row = way * std::abs(right);
        const int along_column = way * std::abs(down);
        int reach = cell_side / 2 - inset;
        if (has(row + along_row, column + along_column))
          reach += has(row + along_row + down, column + along_column + right) ? 2 * inset : inset;
        path += fmt::format(
            "{}{} {}", way < 0 ? 'M' : 'L',
            edge_of(column) + cell_side / 2 + right * (cell_side / 2 - inset) +
                along_column * reach,
            edge_of(row) + cell_side / 2 + down * (cell_side / 2 - inset) + along_row * reach);
      }
    }
  }
  svg.add(R"(<path d="{}" stroke="#555" stroke-width=".8" stroke-dasharray="2 2"/>)", path);
  svg.text(
      edge_of(cage.cells[0] % n) + 2.5, edge_of(cage.cells[0] / n) + 6, std::to_string(cage.sum),
      R"(text-anchor="start" font-size="9" font-weight="bold" stroke="#fff" stroke-width="2.5" paint-order="stroke")");
}

}  // namespace

std::string bordered(const Layout& layout, const std::vector<std::string>& cells) {
  const int n = layout.size();
  const Borders borders(layout);
  std::string text;
  for (int row = 0; row <= n; ++row) {
    std::string rule;
    std::string line;
    for (int column = 0; column <= n; ++column) {
      if (borders.any_left_of(column)) {
        rule += borders.corner(row, column);
        line += borders.left_of(row, column) ? '|' : ' ';
      }
      if (column == n) break;
      rule.append(cells[0].size(), borders.above(row, column) ? '-' : ' ');
      if (row < n) line += cells[row * n + column];
    }
    if (borders.any_above(row)) text += rule + '\n';
    if (row < n) text += line + '\n';
  }
  return text;
}

void draw_board(Svg& svg, const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                const Grid& grid, const std::vector<const char*>& fills) {
  const int n = layout.size();
  const Borders borders(layout);
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    const char* fill = puzzle[cell] != 0 ? "#e9e9e9" : "none";
    svg.add(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}" stroke="#aaa"/>)",
            edge_of(cell % n), edge_of(cell / n), cell_side, cell_side,
            fills.empty() || fills[cell] == nullptr ? fill : fills[cell]);
  }
  if (layout.diagonal()) {
    svg.add(R"(<path d="M{0} {0}L{1} {1}M{0} {1}L{1} {0}" stroke="#f0b95a" stroke-width="2"/>)",
            edge_of(0), edge_of(n));
  }
  std::string outline;
  for (int row = 0; row <= n; ++row) {
    for (int column = 0; column <= n; ++column) {
      if (borders.above(row, column))
        outline += fmt::format("M{} {}h{}", edge_of(column), edge_of(row), cell_side);
      if (borders.left_of(row, column))
        outline += fmt::format("M{} {}v{}", edge_of(column), edge_of(row), cell_side);
    }
  }
  svg.add(R"(<path d="{}" stroke="#111" stroke-width="3" stroke-linecap="square"/>)", outline);
  for (const auto& cage : layout.cages()) draw_cage(svg, n, cage);
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    if (grid[cell] == 0) continue;
    svg.text(edge_of(cell % n) + cell_side / 2.0, edge_of(cell / n) + cell_side / 2.0,
             alphabet.symbol(grid[cell]),
             puzzle[cell] != 0 ? R"(font-size="22" font-weight="bold" fill="#111")"
                               : R"(font-size="22" fill="#1d5fbf")");
  }
}

}  // namespace ferz::sudoku::detail
