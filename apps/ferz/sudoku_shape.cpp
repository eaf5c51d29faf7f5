#include "apps/ferz/sudoku_shape.hpp"

#include "problems/sudoku/reader.hpp"

namespace ferz::cli {

void SudokuShape::add_flags(CLI::App& command) {
  command.add_flag("--diagonal", diagonal_, "The two long diagonals hold every value too");
  reads(command.add_option("--regions", regions_, "A jigsaw: a label for each cell"))
      ->type_name("FILE");
  reads(command.add_option("--cages", cages_, "A killer: lines such as 15 r1c1 r1c2"))
      ->type_name("FILE");
  add_text(command, "--alphabet", symbols_, "The values in order, such as 0123456789ABCDEF")
      ->type_name("CHARS");
  add_integer(command, "--size", &size, 2, 25, "4, 6, 9, 12, 16 or 25");
}

void SudokuShape::read_flags() {
  if (symbols_) alphabet.emplace(*symbols_);
  if (regions_) {
    Input map(*regions_);
    layout.emplace(sudoku::read_regions(map.lines()), diagonal_);
    set_size(layout->size());
  }
  if (size) set_size(*size);
  if (alphabet) set_size(alphabet->size());
}

void SudokuShape::set_size(int wanted) {
  if (size && wanted != *size) {
    throw Error(fmt::format("--size, --alphabet and --regions disagree: {} and {}", *size, wanted));
  }
  size = wanted;
  if (!layout) layout.emplace(wanted, diagonal_);
  if (cages_ && layout->cages().empty()) sudoku::read_cages(Input(*cages_).lines(), *layout);
}

}  // namespace ferz::cli
