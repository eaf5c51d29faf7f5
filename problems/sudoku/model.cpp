#include "problems/sudoku/model.hpp"

#include <bit>
#include <range/v3/view/transform.hpp>

#include "problems/sudoku/detail/sums.hpp"

namespace ferz::sudoku {
namespace {

/// Accepts so many different values with such a sum. A state is the set of those so far, as bits.
csp::Automaton adding_up(const Layout::Cage& cage, int size) {
  csp::Automaton automaton;
  std::vector<bool> leads_there(std::size_t{1} << size);
  for (auto set = static_cast<std::uint32_t>(leads_there.size()); set-- > 0;) {
    int sum = 0;
    for (int value = 1; value <= size; ++value) {
      const std::uint32_t larger = set | 1U << (value - 1);
      if (larger == set) sum += value;
      if (larger == set || !leads_there[larger]) continue;
      automaton.transitions.push_back({set, value, larger});
      leads_there[set] = true;
    }
    if (sum != cage.sum || std::popcount(set) != std::ssize(cage.cells)) continue;
    automaton.accepting.push_back(set);
    leads_there[set] = true;
  }
  return automaton;
}

}  // namespace

csp::Model model(const Layout& layout) {
  csp::Model model;
  const auto cells = model.int_vars(layout.cell_count(), 1, layout.size());
  const auto variables = ranges::views::transform([&](int i) { return cells[i]; });
  for (const auto& unit : layout.units()) {
    model.add(csp::all_different(unit.cells | variables, csp::Consistency::domain));
  }
  for (const auto& [cage, unit] : detail::sums_of(layout)) {
    model.add(csp::regular(cage.cells | variables, adding_up(cage, layout.size())));
  }
  if (layout.cages().empty()) model.set_interchangeable(cells, {1, layout.size()});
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
