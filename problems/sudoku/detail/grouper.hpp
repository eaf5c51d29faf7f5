#pragma once

#include <deque>
#include <vector>

#include "problems/sudoku/detail/line_kinds.hpp"

namespace ferz::sudoku::detail {

/// Gathers lines into puzzles. Titles and blank lines show where a grid ends, so that one with a
/// row too few or too many does not draw its neighbours in.
class Grouper {
 public:
  using Group = std::vector<TextLine>;

  explicit Grouper(int size) : size_(static_cast<std::size_t>(size)) {}

  void add(TextLine line);
  /// The input has paused: a grid that is complete need not wait for its next line.
  void pause();
  void finish();

  /// Whether no line is held back.
  [[nodiscard]] bool idle() const { return paragraph_.empty() && bands_.empty() && !heading_; }

  /// The lines of each puzzle, oldest first.
  std::deque<Group> ready;

 private:
  void end_paragraph();
  void end_bands();
  void drop_empty_margins();
  void take_first_grid(bool at_end);

  std::size_t size_;
  /// The rows since the last blank line.
  std::deque<TextLine> paragraph_;
  /// Earlier paragraphs that are too short to be a grid, and how many they were.
  Group bands_;
  std::size_t band_count_ = 0;
  /// A line that is a title if a row comes next, and else a malformed puzzle.
  std::optional<TextLine> heading_;
  /// A puzzle has come on one line, so a few short lines are puzzles cut short, and no grid.
  bool one_a_line_ = false;
};

}  // namespace ferz::sudoku::detail
