#include "problems/sudoku/model.hpp"

#include <range/v3/view/transform.hpp>

namespace ferz::sudoku {

csp::Model model(const Layout& layout) {
  csp::Model model;
  const auto cells = model.int_vars(layout.cell_count(), 1, layout.size());
  for (const auto& unit : layout.units()) {
    const auto members = unit.cells | ranges::views::transform([&](int i) { return cells[i]; });
    model.add(csp::all_different(members, csp::Consistency::domain));
  }
  model.set_interchangeable(cells, {1, layout.size()});
  return model;
}

csp::Model model(const Layout& layout, const Grid& puzzle) {
  if (std::ssize(puzzle) != layout.cell_count()) throw Error("the puzzle is of another size");
  csp::Model with_clues = model(layout);
  for (const csp::Var cell : with_clues.variables()) {
    if (const csp::Value clue = puzzle[cell.index()]) with_clues.add(cell == clue);
  }
  return with_clues;
}

void add_givens(const Grid& puzzle, std::span<const csp::Var> cells,
                std::vector<csp::Atom>& givens) {
  // Finds the clues without a branch, since where they stand is random.
  constexpr std::size_t stretch = 256;
  std::array<std::uint8_t, stretch> places;  // NOLINT(cppcoreguidelines-init-variables)
  for (std::size_t first = 0; first < puzzle.size(); first += stretch) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < std::min(stretch, puzzle.size() - first); ++i) {
      places[count] = static_cast<std::uint8_t>(i);
      count += puzzle[first + i] != 0 ? 1 : 0;
    }
    if (first == 0) givens.reserve(givens.size() + count);
    for (const std::size_t i : std::span(places).first(count)) {
      givens.push_back({cells[first + i], csp::Relation::equal, puzzle[first + i]});
    }
  }
}

}  // namespace ferz::sudoku
