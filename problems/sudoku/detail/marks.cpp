#include "problems/sudoku/detail/marks.hpp"

#include <algorithm>
#include <utility>

namespace ferz::sudoku::detail {

Geometry::Geometry(const Layout& layout)
    : layout(layout),
      sums(sums_of(layout)),
      units_of(layout.cell_count()),
      seen(layout.cell_count()),
      sight(seen.size() * seen.size()) {
  const auto tie = [&](const std::vector<int>& cells) {
    for (const int a : cells) {
      for (const int b : cells) {
        if (a != b && std::exchange(sight[a * seen.size() + b], 1) == 0) seen[a].push_back(b);
      }
    }
  };
  for (int unit = 0; unit < unit_count(); ++unit) {
    tie(cells_of(unit));
    for (const int cell : cells_of(unit)) units_of[cell].push_back(unit);
  }
  for (const auto& cage : layout.cages()) tie(cage.cells);
}

Marks::Marks(const Geometry& geometry, const Grid& puzzle)
    : geometry(geometry),
      placed(puzzle.size()),
      candidates(puzzle.size(), bit_of(geometry.layout.size() + 1) - 1) {
  if (std::ssize(puzzle) != geometry.layout.cell_count() ||
      std::ranges::max(puzzle) > geometry.layout.size())
    throw Error("the puzzle is of another size");
  for (int cell = 0; cell < std::ssize(puzzle); ++cell) {
    if (puzzle[cell] != 0) place({cell, puzzle[cell]});
  }
}

void Marks::place(Candidate placement) {
  placed[placement.cell] = static_cast<std::uint8_t>(placement.value);
  candidates[placement.cell] = 0;
  for (const int other : geometry.seen[placement.cell])
    candidates[other] &= ~bit_of(placement.value);
}

void Marks::apply(const Deduction& step) {
  if (step.placement) place(*step.placement);
  for (const auto [cell, value] : step.removals) candidates[cell] &= ~bit_of(value);
}

Bits Marks::places(int unit, int value) const {
  Bits found = 0;
  for (int place = 0; const int cell : geometry.cells_of(unit)) {
    found |= (candidates[cell] >> (value - 1) & 1) << place++;
  }
  return found;
}

void Marks::collect(int cell, Bits values, std::vector<Candidate>& out) const {
  for (values &= candidates[cell]; values != 0; values = without_least(values)) {
    out.push_back({cell, least_value(values)});
  }
}

}  // namespace ferz::sudoku::detail
