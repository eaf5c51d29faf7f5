// The readers of graphs, Sudoku, queens and runs.

#include <cstdlib>

#include "apps/lab/detail/run_csv.hpp"
#include "problems/colouring/formats.hpp"
#include "problems/colouring/picture.hpp"
#include "problems/queens/detail/notation.hpp"
#include "problems/sudoku/layout.hpp"
#include "problems/sudoku/reader.hpp"
#include "tests/fuzz/readers.hpp"

namespace fuzz {
namespace {

/// A graph, and perhaps a colouring of it. Its DOT must read back the same.
void graph(Files& files) {
  const auto named = ferz::colouring::read_graph(files.required());
  if (named.names.size() < 100) {
    const std::string dot = dot_graph(named, ferz::colouring::Colouring(named.names.size(), 1));
    if (ferz::colouring::read_graph(files.open(dot)).names != named.names) std::abort();
  }
  if (ferz::Lines* colours = files.optional()) read_colouring(*colours, named);
}

void sudoku(Files& files) {
  ferz::sudoku::Reader reader(files.required());
  for (ferz::sudoku::Puzzle puzzle; reader.next(puzzle);) {
    if (puzzle.fault.empty() && std::ssize(puzzle.cells) != reader.size() * reader.size()) {
      std::abort();
    }
  }
}

void regions(Files& files) {
  const ferz::sudoku::Layout layout(ferz::sudoku::read_regions(files.required()), false);
}

void cages(Files& files) {
  ferz::sudoku::Layout layout;
  ferz::sudoku::read_cages(files.required(), layout);
}

void runs(Files& files) {
  std::istringstream text(files.rest());
  for (const auto& run : ferz::lab::detail::read_csv(text, "fuzz")) ferz::lab::detail::csv_row(run);
}

}  // namespace

Readers puzzle_readers() {
  Readers readers{
      {"sudoku", sudoku},
      {"regions", regions},
      {"cages", cages},
      {"answers", [](Files& files) { ferz::queens::detail::read_answers(files.required(), 8); }},
      {"placed", [](Files& files) { ferz::queens::detail::read_placed(files.required(), 8); }},
      {"runs", runs}};
  // One reader tells the formats of graphs apart, but each is fuzzed from its own samples.
  for (const auto& format : ferz::colouring::format_names()) readers.emplace(format, graph);
  return readers;
}

}  // namespace fuzz
