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
      has_cages_(!layout.cages().empty()),
      explainer_(layout),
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
    if (has_cages_) return Grid(answer.values.begin(), answer.values.end());
    const auto names = shuffled_numbers(size, random_);
    Grid grid;
    for (const csp::Value value : answer.values) {
      grid.push_back(static_cast<std::uint8_t>(names[value - 1] + 1));
    }
    return grid;
  }
}

/// A clue may go when no solution has another value in its cell, and the techniques of the grade
/// still suffice. One that had to stay never becomes spare later, so a single pass is enough.
Generated Generator::thin_out(const Grid& solution, const Style& style) {
  const bool graded = style.grade && style.grade != Grade::extreme;
  Grid puzzle = solution;
  std::vector<csp::Atom> givens;
  for (const std::size_t cell : shuffled_numbers(cells_.size(), random_)) {
    const std::size_t twin = style.symmetric ? cells_.size() - 1 - cell : cell;
    if (twin < cell) continue;
    Grid thinner = puzzle;
    csp::Status other = csp::Status::infeasible;
    for (const std::size_t clue : {cell, twin}) {
      if (other != csp::Status::infeasible || std::exchange(thinner[clue], 0) == 0) break;
      givens.assign({cells_[clue] != solution[clue]});
      add_givens(thinner, cells_, givens);
      other = batch_.count(givens, 1).status;
    }
    if (other == csp::Status::unknown) return {puzzle, false, solution};
    if (other == csp::Status::infeasible &&
        (!graded || explainer_.explain(thinner, *style.grade).solved))
      puzzle = std::move(thinner);
  }
  return {puzzle, true, solution};
}

std::optional<Generated> Generator::next() { return next({}); }

std::optional<Generated> Generator::next(const Style& style) {
  constexpr int most_tries = 2000;
  for (int tries = 0; tries < most_tries; ++tries) {
    const auto solution = random_solution();
    if (!solution) return std::nullopt;
    Generated made = thin_out(*solution, style);
    if (!style.grade || explainer_.explain(made.puzzle).grade() == style.grade) return made;
    if (!made.minimal) return std::nullopt;
  }
  throw Error(
      fmt::format("{} tries gave no {} puzzle of this shape", most_tries, name(*style.grade)));
}

}  // namespace ferz::sudoku
