#include "problems/sudoku/check.hpp"

namespace ferz::sudoku {

std::optional<Clash> find_clash(const Layout& layout, const Grid& grid) {
  if (std::ssize(grid) != layout.cell_count()) throw Error("the grid is of another size");
  auto groups = layout.units();
  for (const auto& cage : layout.cages()) groups.push_back({"one cage", cage.cells});
  for (const auto& [name, cells] : groups) {
    for (auto a = cells.begin(); a != cells.end(); ++a) {
      for (auto b = a + 1; b != cells.end() && grid[*a] != 0; ++b) {
        if (grid[*a] == grid[*b]) return Clash{*a, *b, name};
      }
    }
  }
  return std::nullopt;
}

bool solves(const Layout& layout, const Grid& puzzle, const Grid& answer) {
  if (std::ssize(answer) != layout.cell_count() || puzzle.size() != answer.size()) return false;
  for (std::size_t cell = 0; cell < answer.size(); ++cell) {
    if (answer[cell] < 1 || answer[cell] > layout.size()) return false;
    if (puzzle[cell] != 0 && puzzle[cell] != answer[cell]) return false;
  }
  for (const auto& [sum, cells] : layout.cages()) {
    int total = 0;
    for (const int cell : cells) total += answer[cell];
    if (total != sum) return false;
  }
  return !find_clash(layout, answer);
}

}  // namespace ferz::sudoku
