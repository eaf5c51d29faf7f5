#include "problems/sudoku/layout.hpp"

#include <algorithm>
#include <cmath>

#include "problems/common/detail/text.hpp"
#include "problems/sudoku/detail/cells.hpp"

namespace ferz::sudoku {

Layout::Layout(int size, bool diagonal) : size_(size), diagonal_(diagonal) {
  if (std::find(sizes.begin(), sizes.end(), size) == sizes.end()) {
    throw Error(fmt::format("a Sudoku with boxes has size 4, 6, 9, 12, 16 or 25, not {}", size));
  }
  const int height = detail::box_height(size);
  const int width = size / height;
  for (int cell = 0; cell < cell_count(); ++cell) {
    regions_.push_back(cell / size / height * height + cell % size / width);
  }
  add_units("box");
}

Layout::Layout(std::vector<int> regions, bool diagonal)
    : size_(static_cast<int>(std::sqrt(regions.size()))),
      diagonal_(diagonal),
      regions_(std::move(regions)) {
  bool even = size_ >= 2 && size_ <= sizes.back() && std::ssize(regions_) == cell_count();
  for (int region = 0; even && region < size_; ++region) {
    even = std::count(regions_.begin(), regions_.end(), region) == size_;
  }
  if (!even) throw Error("a jigsaw needs n regions of n cells each, with n from 2 to 25");
  add_units("region");
}

void Layout::add_cage(Cage cage) {
  if (size_ > max_size_with_cages)
    throw Error(fmt::format("a Sudoku with cages has a size of at most {}", max_size_with_cages));
  const auto count = std::ssize(cage.cells);
  if (count < 1 || count > size_) throw Error(fmt::format("a cage has from 1 to {} cells", size_));
  std::ranges::sort(cage.cells);
  for (const int cell : cage.cells) {
    if (cell < 0 || cell >= cell_count()) throw Error("a cell of this cage is outside the grid");
    const auto has_it = [&](const Cage& other) {
      return std::ranges::count(other.cells, cell) > 0;
    };
    if (std::ranges::count(cage.cells, cell) > 1 || std::ranges::any_of(cages_, has_it))
      throw Error(detail::cell_name(size_, cell) + " is in a cage already");
  }
  const auto least = count * (count + 1) / 2;
  const auto most = count * (size_ + 1) - least;
  if (cage.sum < least || cage.sum > most) {
    throw Error(fmt::format("a cage of {} adds up to between {} and {}, not {}",
                            counted(count, "cell"), least, most, cage.sum));
  }
  cages_.push_back(std::move(cage));
}

void Layout::add_units(const char* region_word) {
  for (const char* word : {"row", "column", region_word}) {
    for (int i = 1; i <= size_; ++i) units_.push_back({fmt::format("{} {}", word, i), {}});
  }
  if (diagonal_)
    units_.insert(units_.end(), {{"the main diagonal", {}}, {"the other diagonal", {}}});
  for (int cell = 0; cell < cell_count(); ++cell) {
    const int row = cell / size_;
    const int column = cell % size_;
    units_[row].cells.push_back(cell);
    units_[size_ + column].cells.push_back(cell);
    units_[2 * size_ + regions_[cell]].cells.push_back(cell);
    if (diagonal_ && row == column) units_[3 * size_].cells.push_back(cell);
    if (diagonal_ && row + column == size_ - 1) units_.back().cells.push_back(cell);
  }
}

}  // namespace ferz::sudoku
