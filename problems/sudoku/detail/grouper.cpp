#include "problems/sudoku/detail/grouper.hpp"

#include <algorithm>
#include <utility>

#include "problems/sudoku/detail/cells.hpp"

namespace ferz::sudoku::detail {
namespace {

bool is_empty_row(const TextLine& line) {
  return line.sheet &&
         std::all_of(line.cells.begin(), line.cells.end(), [](auto& cell) { return cell.empty(); });
}

/// Such as "7", "12." or a word: too little to be a puzzle that was cut short.
bool is_label(const TextLine& line) {
  const auto is_letter = [](const std::string& cell) { return cell >= "A" && cell != "_"; };
  return (line.cells.size() <= 3 && line.cells.front() != ".") ||
         std::all_of(line.cells.begin(), line.cells.end(), is_letter);
}

}  // namespace

void Grouper::add(TextLine line) {
  using Kind = TextLine::Kind;
  if (line.kind == Kind::rule) return;
  if (line.kind == Kind::blank) {
    end_paragraph();
    return;
  }
  const bool between_grids = (bands_.size() + paragraph_.size()) % size_ == 0;
  if (line.kind == Kind::row && !(line.maybe_title && between_grids)) {
    if (heading_ && one_a_line_) finish();
    heading_.reset();
    paragraph_.push_back(std::move(line));
    // A spreadsheet's empty rows take some grids to understand.
    if (paragraph_.size() >= (paragraph_.back().sheet ? 12 : 2) * size_) {
      end_bands();
      take_first_grid(false);
    }
    return;
  }
  one_a_line_ = one_a_line_ || line.kind == Kind::whole;
  finish();
  if (line.kind == Kind::whole)
    ready.push_back({std::move(line)});
  else if (line.kind == Kind::row && !is_label(line))
    heading_ = std::move(line);
}

void Grouper::pause() {
  if (bands_.size() + paragraph_.size() == size_ && !paragraph_.empty() && !paragraph_[0].sheet) {
    end_paragraph();
  }
}

void Grouper::finish() {
  end_paragraph();
  end_bands();
  if (heading_) ready.push_back({*std::exchange(heading_, std::nullopt)});
}

void Grouper::end_bands() {
  if (one_a_line_ && bands_.size() + 1 < size_) {
    for (TextLine& line : std::exchange(bands_, {})) ready.push_back({std::move(line)});
  }
  if (!bands_.empty()) ready.push_back(std::exchange(bands_, {}));
  band_count_ = 0;
}

/// In a spreadsheet, an empty row may be a row of blanks or a gap. It is a gap where the rows would
/// not make whole grids otherwise, and only one reading does.
void Grouper::drop_empty_margins() {
  const auto extra =
      static_cast<std::ptrdiff_t>(paragraph_.size()) - static_cast<std::ptrdiff_t>(size_);
  const auto above =
      std::find_if_not(paragraph_.begin(), paragraph_.end(), is_empty_row) - paragraph_.begin();
  const auto below =
      std::find_if_not(paragraph_.rbegin(), paragraph_.rend(), is_empty_row) - paragraph_.rbegin();
  if (above == std::ssize(paragraph_)) {
    paragraph_.resize(paragraph_.size() / size_ * size_);
  } else if (extra > 0 &&
             (extra == above + below || (extra < above + below && above * below == 0))) {
    paragraph_.erase(paragraph_.end() - std::min(extra, below), paragraph_.end());
    paragraph_.erase(paragraph_.begin(), paragraph_.end() - static_cast<std::ptrdiff_t>(size_));
  } else if (extra > 0 &&
             std::count_if(paragraph_.begin(), paragraph_.end(), is_empty_row) == extra) {
    std::erase_if(paragraph_, is_empty_row);
  }
}

void Grouper::take_first_grid(bool at_end) {
  const std::size_t rows = paragraph_.size();
  // Rows that are left over go with the last grid, which is then the malformed one.
  const auto taken =
      static_cast<std::ptrdiff_t>(at_end && rows <= size_ + size_ / 2 ? rows : size_);
  bool gaps =
      rows > size_ + size_ / 2 && (!at_end || rows % size_ != 0 || (rows + 1) % (size_ + 1) == 0);
  for (std::size_t gap = size_; gap < rows; gap += size_ + 1)
    gaps = gaps && is_empty_row(paragraph_[gap]);
  ready.emplace_back(paragraph_.begin(), paragraph_.begin() + taken);
  paragraph_.erase(paragraph_.begin(), paragraph_.begin() + taken + (gaps ? 1 : 0));
}

void Grouper::end_paragraph() {
  if (paragraph_.empty()) return;
  if (bands_.empty()) drop_empty_margins();
  const auto height = static_cast<std::size_t>(box_height(static_cast<int>(size_)));
  // With gaps between bands and none between grids, one grid's last band meets the next one's
  // first.
  if (bands_.size() + height == size_ && paragraph_.size() == 2 * height && 2 * height < size_) {
    const auto middle = paragraph_.begin() + static_cast<std::ptrdiff_t>(height);
    bands_.insert(bands_.end(), paragraph_.begin(), middle);
    paragraph_.erase(paragraph_.begin(), middle);
    end_bands();
  }
  const std::size_t rows = paragraph_.size();
  const bool last_band = band_count_ + 1 == size_ / height && rows <= height + 1 &&
                         bands_.size() + rows + 1 >= size_ && bands_.size() > band_count_;
  if (bands_.size() + rows > size_ && !last_band) end_bands();
  if (bands_.empty() && rows >= size_) {
    while (!paragraph_.empty()) {
      take_first_grid(true);
      drop_empty_margins();
    }
    return;
  }
  bands_.insert(bands_.end(), paragraph_.begin(), paragraph_.end());
  paragraph_.clear();
  ++band_count_;
  if (bands_.size() == size_ || last_band) end_bands();
}

}  // namespace ferz::sudoku::detail
