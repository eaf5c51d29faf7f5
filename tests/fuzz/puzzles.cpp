// A libFuzzer target for the readers of graphs, Sudoku, queens and runs. The first file names the
// format.

#include "apps/lab/detail/run_csv.hpp"
#include "problems/colouring/formats.hpp"
#include "problems/queens/notation.hpp"
#include "problems/sudoku/layout.hpp"
#include "problems/sudoku/reader.hpp"
#include "tests/fuzz/readers.hpp"

namespace {

void read_puzzle(fuzz::Files& files) {
  const std::string format(files.required().next().value_or(""));
  ferz::Lines& lines = files.required();
  if (format == "graph") {
    const auto graph = ferz::colouring::read_graph(lines);
    read_colouring(files.required(), graph);
  } else if (format == "sudoku") {
    ferz::sudoku::Reader reader(lines);
    for (ferz::sudoku::Puzzle puzzle; reader.next(puzzle);) {
      if (puzzle.fault.empty() && std::ssize(puzzle.cells) != reader.size() * reader.size())
        std::abort();
    }
  } else if (format == "regions") {
    const ferz::sudoku::Layout layout(ferz::sudoku::read_regions(lines), false);
  } else if (format == "answers") {
    ferz::queens::read_answers(lines, 8);
  } else if (format == "placed") {
    ferz::queens::read_placed(lines, 8);
  } else {
    std::stringstream text;
    while (const auto line = lines.next()) text << *line << '\n';
    for (const auto& run : ferz::lab::detail::read_csv(text, "fuzz"))
      ferz::lab::detail::csv_row(run);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::survive(data, size, read_puzzle);
}
