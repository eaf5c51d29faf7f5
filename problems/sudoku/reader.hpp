#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "problems/common/lines.hpp"
#include "problems/sudoku/alphabet.hpp"

namespace ferz::sudoku {

/// One puzzle of a file.
struct Puzzle {
  /// Where it starts or, if it is malformed, where the fault is.
  std::size_t line = 0;
  Grid cells;
  /// Its number for `Reader::alphabet`.
  std::uint8_t alphabet = 0;
  /// Why it is malformed, or empty. The cells then mean nothing.
  std::string fault;
};

/// Streams the puzzles of a file, one a line or as grids, in flat memory. They all have one size.
/// A malformed puzzle is still one puzzle, so the others keep their places.
class Reader {
 public:
  /// With neither a size nor an alphabet, the first hundred lines tell the size. Throws Error if
  /// they leave two sizes open.
  explicit Reader(Lines& lines, std::optional<int> size = std::nullopt,
                  const std::optional<Alphabet>& alphabet = std::nullopt);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  /// The side of the puzzles.
  [[nodiscard]] int size() const;

  /// Reads the next puzzle. Returns false at the end.
  bool next(Puzzle& puzzle);

  /// Whether the next puzzle, if there is one, has yet to be typed or piped in.
  [[nodiscard]] bool would_wait();

  /// What was not read so far, such as further columns: each kind once, with its file and line.
  [[nodiscard]] std::vector<std::string> warnings() const;

  /// How a puzzle was written. Another thread may call this during `next`.
  [[nodiscard]] const Alphabet& alphabet(std::uint8_t number) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Reads a map of regions: one label for each cell, on one line or row by row, as single characters
/// or as separated words. Throws Error with the line.
std::vector<int> read_regions(Lines& lines);

/// Adds a cage for each line, which has a sum and cells such as `r1c2`. Lines above the first cage
/// that name no cell are titles. Throws Error with the line.
void read_cages(Lines& lines, Layout& layout);

}  // namespace ferz::sudoku
