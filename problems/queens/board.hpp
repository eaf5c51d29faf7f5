#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace ferz::queens {

/// Rows and columns count from 1.
struct Square {
  std::int64_t row = 0;
  std::int64_t column = 0;

  friend auto operator<=>(const Square&, const Square&) = default;
};

/// The question: n queens on n by n squares, some of which must, or must not, hold one.
struct Board {
  /// Local search finds one solution in linear time, and about 120 bytes a queen. The complete
  /// methods take time and memory that grow with n squared.
  static constexpr int max_size = 20'000'000;

  int size = 8;
  std::vector<Square> placed;
  std::vector<Square> blocked;
  /// Lines and moves wrap around the edges.
  bool torus = false;
  /// The queens also attack as knights do.
  bool knights = false;
};

/// An answer: the column of the queen in each row.
using Columns = std::span<const std::int64_t>;

}  // namespace ferz::queens
