#include "problems/sudoku/generate.hpp"

#include <numeric>
#include <utility>

#include "problems/sudoku/model.hpp"

namespace ferz::sudoku {
namespace {

std::vector<std::size_t> shuffled_numbers(std::size_t count, csp::Random& random) {
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  random.shuffle(numbers);
  return numbers;
}

}  // namespace

Generator::Generator(const Layout& layout, const csp::Options& options)
    : Generator(layout, model(layout), options) {}

Generator::Generator(const Layout& layout, const csp::Model& model, const csp::Options& options)
    : size_(layout.size()),
      cells_(model.variables()),
      batch_(model, options),
      random_(options.seed) {}

/// Each value is scattered on one random cell, and some others are barred at random, so that the
/// solver's own order decides little. A draw without a solution is tried again with fewer givens.
std::optional<Grid> Generator::random_solution() {
  const auto size = static_cast<std::size_t>(size_);
  for (std::size_t most = 2 * size;; --most) {
    std::vector<csp::Atom> givens;
    const auto places = shuffled_numbers(cells_.size(), random_);
    for (std::size_t i = 0; i < most; ++i) {
      const auto relation = i < size ? csp::Relation::equal : csp::Relation::not_equal;
      givens.push_back({cells_[places[i]], relation, static_cast<csp::Value>(i % size + 1)});
    }
    const csp::Answer answer = batch_.solve(givens);
    if (answer.status == csp::Status::unknown) return std::nullopt;
    if (answer.status == csp::Status::infeasible) {
      if (most == 0) throw Error("no grid fills these regions");
      continue;
    }
    const auto names = shuffled_numbers(size, random_);
    Grid grid;
    for (const csp::Value value : answer.values) {
      grid.push_back(static_cast<std::uint8_t>(names[value - 1] + 1));
    }
    return grid;
  }
}

/// A clue may go when no solution has another value in its cell. One that had to stay never becomes
/// spare later, so a single pass leaves the puzzle minimal.
std::optional<Generated> Generator::next() {
  auto grid = random_solution();
  if (!grid) return std::nullopt;
  std::vector<csp::Atom> givens;
  for (const std::size_t cell : shuffled_numbers(cells_.size(), random_)) {
    const std::uint8_t clue = std::exchange((*grid)[cell], 0);
    givens.assign({{cells_[cell], csp::Relation::not_equal, clue}});
    add_givens(*grid, cells_, givens);
    const csp::Status other = batch_.count(givens, 1).status;
    if (other != csp::Status::infeasible) (*grid)[cell] = clue;
    if (other == csp::Status::unknown) return Generated{*grid, false};
  }
  return Generated{*grid, true};
}

}  // namespace ferz::sudoku
