#include "problems/sudoku/picture.hpp"

#include <algorithm>

#include "problems/sudoku/detail/drawing.hpp"

namespace ferz::sudoku {
namespace {

void require_fit(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                 const Grid& grid) {
  if (std::ssize(puzzle) != layout.cell_count() || grid.size() != puzzle.size() ||
      alphabet.size() != layout.size() || std::ranges::max(grid) > layout.size()) {
    throw Error("the grid or the alphabet does not fit the layout");
  }
}

}  // namespace

std::string text_board(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                       const Grid& grid) {
  require_fit(layout, alphabet, puzzle, grid);
  const std::size_t width = alphabet.symbol(layout.size()).size();
  std::vector<std::string> cells(grid.size());
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    const bool marked = puzzle[cell] != 0 && &puzzle != &grid;
    cells[cell] = fmt::format("{}{:>{}}{}", marked ? '[' : ' ', alphabet.symbol(grid[cell]), width,
                              marked ? ']' : ' ');
  }
  return detail::bordered(layout, cells);
}

std::string svg_board(const Layout& layout, const Alphabet& alphabet, const Grid& puzzle,
                      const Grid& grid) {
  require_fit(layout, alphabet, puzzle, grid);
  const int side = detail::edge_of(layout.size()) + detail::board_margin;
  Svg svg(side, side, fmt::format("A Sudoku of size {}", layout.size()));
  detail::draw_board(svg, layout, alphabet, puzzle, grid);
  return svg.finish();
}

std::string html_sheet(const Layout& layout, const Alphabet& alphabet,
                       std::span<const Generated> puzzles, std::string_view title) {
  std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
body {{ max-width: 180mm; margin: 0 auto; padding: 0 4mm; background: #fff; color: #111; font: 11pt system-ui, sans-serif; }}
h1 {{ font-size: 16pt; }}
h1 ~ h1 {{ break-before: page; }}
figure {{ display: inline-block; width: 50%; margin: 0 0 6mm; break-inside: avoid; }}
h1 ~ h1 ~ figure {{ width: 33.3%; }}
figcaption {{ margin-left: 2.6%; }}
svg {{ width: 96%; height: auto; }}
</style>
)",
                                 escape_xml(title));
  for (const bool solved : {false, true}) {
    html += fmt::format("<h1>{}</h1>\n", solved ? "Solutions" : escape_xml(title));
    for (int number = 1; const Generated& one : puzzles) {
      html +=
          fmt::format("<figure><figcaption>{}</figcaption>{}</figure>", number++,
                      svg_board(layout, alphabet, one.puzzle, solved ? one.solution : one.puzzle));
    }
  }
  return html + "\n</html>\n";
}

}  // namespace ferz::sudoku
