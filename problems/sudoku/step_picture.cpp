#include <algorithm>
#include <array>
#include <cmath>

#include "problems/common/detail/text.hpp"
#include "problems/sudoku/detail/drawing.hpp"
#include "problems/sudoku/detail/marks.hpp"
#include "problems/sudoku/picture.hpp"

namespace ferz::sudoku {
namespace {

using detail::cell_side;
using detail::edge_of;
using detail::Marks;

bool is_among(const std::vector<Candidate>& some, Candidate one) {
  return std::ranges::count(some, one) > 0;
}

std::string cell_text(const Marks& marks, const Alphabet& alphabet, const Deduction& step,
                      int cell) {
  if (step.placement && step.placement->cell == cell)
    return "<" + alphabet.symbol(step.placement->value) + ">";
  if (step.placement) return " " + alphabet.symbol(marks.placed[cell]) + " ";
  if (marks.placed[cell] != 0) return " [" + alphabet.symbol(marks.placed[cell]) + "]";
  std::string text = std::ranges::count(step.pattern, cell, &Candidate::cell) > 0 ? " *" : " ";
  std::vector<Candidate> own;
  marks.collect(cell, ~detail::Bits{0}, own);
  std::array<std::string, 2> staying_and_going;
  for (const Candidate one : own) {
    std::string& list = staying_and_going.at(is_among(step.removals, one) ? 1 : 0);
    list += (alphabet.symbols().empty() && !list.empty() ? "," : "") + alphabet.symbol(one.value);
  }
  const auto& [staying, going] = staying_and_going;
  return text + staying + (going.empty() ? " " : "(" + going + ") ");
}

std::string step_grid(const Marks& marks, const Alphabet& alphabet, const Deduction& step) {
  const Layout& layout = marks.geometry.layout;
  std::vector<std::string> cells(marks.placed.size());
  std::size_t width = 0;
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    cells[cell] = cell_text(marks, alphabet, step, cell);
    width = std::max(width, cells[cell].size());
  }
  for (std::string& cell : cells) cell.resize(width, ' ');
  return detail::bordered(layout, cells);
}

std::vector<std::string> wrapped(const std::string& text, std::size_t width) {
  std::vector<std::string> lines(1);
  for (const auto word : split(text)) {
    if (lines.back().size() + word.size() > width) lines.emplace_back();
    (lines.back() += word) += ' ';
  }
  return lines;
}

void draw_step(Svg& svg, const Marks& marks, const Alphabet& alphabet, const Grid& puzzle,
               const Deduction& step) {
  const Layout& layout = marks.geometry.layout;
  const int n = layout.size();
  std::vector<const char*> fills(puzzle.size());
  for (const int unit : step.units) {
    for (const int cell : marks.geometry.cells_of(unit)) fills[cell] = "#fff4c7";
  }
  for (const Candidate one : step.pattern) fills[one.cell] = "#dcecfb";
  Grid shown = marks.placed;
  if (step.placement) {
    shown[step.placement->cell] = static_cast<std::uint8_t>(step.placement->value);
    fills[step.placement->cell] = "#a9d3f7";
  }
  detail::draw_board(svg, layout, alphabet, puzzle, shown, fills);

  // A cage's line and sum take the rim of a cell.
  const double rim = layout.cages().empty() ? 2 : 7;
  const int across = static_cast<int>(std::ceil(std::sqrt(n)));
  const double pitch = (cell_side - 1.6 * rim) / across;
  const auto centre = [&](Candidate c) {
    const int line = (c.value - 1) / across;
    return std::pair{edge_of(c.cell % n) + 0.9 * rim + ((c.value - 1) % across + 0.5) * pitch,
                     edge_of(c.cell / n) + 1.1 * rim + (line + 0.5) * pitch};
  };
  for (std::size_t i = 1; step.technique == Technique::chain && i < step.pattern.size(); ++i) {
    const auto [x, y] = centre(step.pattern[i - 1]);
    const auto [to_x, to_y] = centre(step.pattern[i]);
    svg.add(
        R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="#0b66b3" opacity=".6" stroke-width="1.5" stroke-dasharray="{}"/>)",
        x, y, to_x, to_y, i % 2 == 1 ? "none" : "3 3");
  }
  std::vector<Candidate> all;
  for (int cell = 0; cell < layout.cell_count(); ++cell)
    marks.collect(cell, shown[cell] == 0 ? ~detail::Bits{0} : 0, all);
  for (const Candidate one : all) {
    const auto [x, y] = centre(one);
    const bool goes = is_among(step.removals, one);
    if (goes || is_among(step.pattern, one)) {
      svg.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="{}"/>)", x, y,
              pitch / 2, goes ? "#ffd9b0" : "#fff", goes ? "none" : "#0b66b3");
    }
    svg.text(x, y, alphabet.symbol(one.value),
             fmt::format(R"(font-size="{:.1f}" fill="#444")", 0.8 * pitch));
    if (goes)
      svg.add(R"(<path d="M{0:.1f} {1:.1f}l{2:.1f} -{2:.1f}" stroke="#b84a00"/>)", x - pitch / 2,
              y + pitch / 2, pitch);
  }
}

}  // namespace

std::string text_steps(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                       std::span<const Deduction> steps) {
  const detail::Geometry geometry(layout);
  Marks marks(geometry, puzzle);
  std::string text;
  for (const Deduction& step : steps) {
    text += describe(layout, alphabet, step) + '\n';
    if (&step == &steps.front() || &step == &steps.back()) text += step_grid(marks, alphabet, step);
    marks.apply(step);
  }
  return text;
}

std::string svg_steps(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                      std::span<const Deduction> steps) {
  constexpr int line_height = 15;
  constexpr int letter_width = 7;
  const int side = edge_of(layout.size()) + detail::board_margin;
  const int width = std::max(side, 260);
  const auto abreast = std::clamp<std::size_t>(steps.size(), 1, 3);
  std::vector<std::vector<std::string>> captions;
  // Where each row of steps starts, and where the last ends.
  std::vector<int> tops{0};
  for (const Deduction& step : steps) {
    if (captions.size() % abreast == 0) tops.push_back(0);
    captions.push_back(
        wrapped(fmt::format("{}. {}", captions.size() + 1, describe(layout, alphabet, step)),
                width / letter_width));
    tops.back() =
        std::max(tops.back(), tops[tops.size() - 2] + side +
                                  line_height * static_cast<int>(captions.back().size() + 1));
  }
  Svg svg(static_cast<double>(width * abreast), std::max(tops.back(), 1), "Steps of a Sudoku",
          steps.size() == 1 ? 1.5 : 1.1);
  const detail::Geometry geometry(layout);
  Marks marks(geometry, puzzle);
  for (std::size_t i = 0; i < steps.size(); marks.apply(steps[i++])) {
    svg.add("<g transform=\"translate({} {})\">", i % abreast * width, tops[i / abreast]);
    draw_step(svg, marks, alphabet, puzzle, steps[i]);
    for (int y = side + 4; const std::string& line : captions[i]) {
      svg.text(detail::board_margin, std::exchange(y, y + line_height), line,
               R"(text-anchor="start" font-size="12")");
    }
    svg.add("</g>");
  }
  return svg.finish();
}

}  // namespace ferz::sudoku
