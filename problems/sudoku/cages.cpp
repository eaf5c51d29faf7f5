#include <algorithm>
#include <climits>
#include <cmath>

#include "problems/common/detail/surroundings.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/sudoku/reader.hpp"

namespace ferz::sudoku {
namespace {

/// The row and the column of a word such as `r1c2`.
std::optional<std::pair<std::int64_t, std::int64_t>> place_in(std::string_view word) {
  const auto c = word.find('c');
  if (!word.starts_with('r') || c == std::string_view::npos) return std::nullopt;
  const auto row = parse_integer(word.substr(1, c - 1));
  const auto column = parse_integer(word.substr(c + 1));
  return row && column ? std::optional(std::pair(*row, *column)) : std::nullopt;
}

Layout::Cage cage_of(const std::vector<std::string_view>& words, int size) {
  std::optional<double> sum;
  std::vector<int> cells;
  for (const auto word : words) {
    if (const auto place = place_in(word)) {
      const auto [row, column] = *place;
      if (std::min(row, column) < 1 || std::max(row, column) > size)
        throw Error(fmt::format("{} is outside a grid of size {}", word, size));
      cells.push_back(static_cast<int>((row - 1) * size + column - 1));
    } else if (const auto number = parse_number(word);
               !sum && number && *number == std::floor(*number)) {
      sum = number;
    } else {
      throw Error(fmt::format(
          "a cage is one sum and its cells, such as 15 r1c1 r1c2; {} is neither", quote(word)));
    }
  }
  if (!sum) throw Error("this cage has no sum");
  return {static_cast<int>(std::clamp<double>(*sum, INT_MIN, INT_MAX)), std::move(cells)};
}

}  // namespace

void read_cages(Lines& lines, Layout& layout) {
  while (const auto line = lines.next()) {
    const std::string text = lower_case(without_remarks(*line));
    const auto words = split(text, " \t,;:=+|\"()[]\xc2\xa0");
    if (words.empty()) continue;
    const bool names_cell =
        std::ranges::any_of(words, [](auto word) { return place_in(word).has_value(); });
    if (layout.cages().empty() && !names_cell && !parse_number(words[0])) continue;
    try {
      layout.add_cage(cage_of(words, layout.size()));
    } catch (const Error& error) {
      throw lines.error(error.what());
    }
  }
  if (layout.cages().empty()) throw Error(lines.name() + ": holds no cage, such as 15 r1c1 r1c2");
}

}  // namespace ferz::sudoku
