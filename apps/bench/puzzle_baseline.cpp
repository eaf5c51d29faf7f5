// Recursive bit-mask counters, each written for one problem alone, that the examples are measured
// against: ferz-puzzle-baseline torus|superqueens|langford|pentominoes N. Each takes the usual gain
// from symmetry in its first choice.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string_view>
#include <vector>

namespace {

using Mask = std::uint64_t;

struct Torus {
  int n;
  Mask all = (Mask{1} << n) - 1;

  [[nodiscard]] Mask count(Mask unused, Mask left, Mask right, Mask allowed) const {
    if (unused == 0) return 1;
    left = (left << 1 | left >> (n - 1)) & all;
    right = (right >> 1 | right << (n - 1)) & all;
    Mask total = 0;
    for (Mask free = unused & allowed & ~(left | right); free != 0; free &= free - 1) {
      const Mask bit = free & -free;
      total += count(unused ^ bit, left | bit, right | bit, all);
    }
    return total;
  }

  /// Shifts put the first queen in the first column, and a mirror the second in the left half.
  [[nodiscard]] Mask count() const {
    const Mask half = (Mask{1} << (n + 1) / 2) - 1;
    const Mask opposite = n % 2 == 0 ? half + 1 : 0;
    return n * (2 * count(all ^ 1, 1, 1, half) + count(all ^ 1, 1, 1, opposite));
  }
};

/// `now` and `next` are what knights attack in this row and the next.
Mask superqueens(Mask unused, Mask left, Mask right, Mask now, Mask next) {
  if (unused == 0) return 1;
  Mask total = 0;
  for (Mask free = unused & ~(left | right | now); free != 0; free &= free - 1) {
    const Mask bit = free & -free;
    total += superqueens(unused ^ bit, (left | bit) << 1, (right | bit) >> 1,
                         next | bit << 2 | bit >> 2, bit << 1 | bit >> 1);
  }
  return total;
}

Mask superqueens(int n) {
  const Mask all = (Mask{1} << n) - 1;
  const Mask half = (Mask{1} << n / 2) - 1;
  const Mask middle = n % 2 == 1 ? half + 1 : 0;
  return 2 * superqueens(all, 0, 0, ~half, 0) + superqueens(all, 0, 0, ~middle, 0);
}

/// Places the pairs from k down.
Mask langford(int k, Mask empty, Mask allowed) {
  if (k == 0) return 1;
  Mask total = 0;
  for (Mask free = empty & empty >> (k + 1) & allowed; free != 0; free &= free - 1) {
    const Mask bit = free & -free;
    total += langford(k - 1, empty ^ bit ^ bit << (k + 1), ~Mask{0});
  }
  return total;
}

/// Up to reversal. The largest pair has n - 1 places.
Mask langford(int n) {
  const Mask all = (Mask{1} << 2 * n) - 1;
  const Mask half = (Mask{1} << (n - 1) / 2) - 1;
  return langford(n, all, half) + (n % 2 == 0 ? langford(n, all, half + 1) / 2 : 0);
}

/// Fills the first empty cell, along the short side. The cross goes first, into one quarter.
class Pentominoes {
 public:
  explicit Pentominoes(int width) : width_(width), height_(60 / width) {
    constexpr std::array<std::string_view, 12> pieces{
        "0110111221", "0001020304", "0001020310", "0001021213", "0001101120", "0001021121",
        "0002101112", "0010202122", "0010112122", "0001020311", "0001112122", "0102101121"};
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      for (const Mask shape : placements(pieces[piece]))
        at_[std::countr_zero(shape)][piece].push_back(shape);
    }
  }

  /// Up to symmetry.
  [[nodiscard]] Mask count() const {
    Mask quarters = 0;
    for (int top = 0; top < 60; ++top) {
      const int right = 2 * (top % width_) - (width_ - 1);
      const int down = 2 * (top / width_ + 1) - (height_ - 1);
      if (at_[top][0].empty() || right > 0 || down > 0) continue;
      quarters += (right < 0 ? 2 : 1) * (down < 0 ? 2 : 1) * count(at_[top][0][0], 0xffe);
    }
    return quarters / 4;
  }

 private:
  [[nodiscard]] std::set<Mask> placements(std::string_view cells) const {
    std::set<Mask> found;
    for (int place = 0; place < 8 * 28 * 28; ++place) {
      Mask shape = 0;
      for (std::size_t i = 0; i < cells.size(); i += 2) {
        const int a = cells[i + (place & 1)] - '0';
        const int b = cells[i + 1 - (place & 1)] - '0';
        const int row = place / 8 % 28 - 4 + ((place & 2) != 0 ? -a : a);
        const int column = place / 8 / 28 - 4 + ((place & 4) != 0 ? -b : b);
        if (row >= 0 && row < height_ && column >= 0 && column < width_)
          shape |= Mask{1} << (row * width_ + column);
      }
      if (std::popcount(shape) == 5) found.insert(shape);
    }
    return found;
  }

  [[nodiscard]] Mask count(Mask filled, unsigned unused) const {
    if (unused == 0) return 1;
    const auto& here = at_[std::countr_one(filled)];
    Mask total = 0;
    for (unsigned left = unused; left != 0; left &= left - 1) {
      for (const Mask shape : here[std::countr_zero(left)]) {
        if ((shape & filled) == 0) total += count(filled | shape, unused ^ (left & -left));
      }
    }
    return total;
  }

  int width_;
  int height_;
  /// By first cell and piece.
  std::array<std::array<std::vector<Mask>, 12>, 60> at_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::string_view name = argc == 3 ? argv[1] : "";
  const int n = argc == 3 ? std::atoi(argv[2]) : 0;
  const auto print = [](Mask total) {
    return std::printf("%llu\n", static_cast<unsigned long long>(total)) < 0 ? 1 : 0;
  };
  if (n >= 3 && n <= 31) {
    if (name == "torus") return print(Torus{n}.count());
    if (name == "superqueens") return print(superqueens(n));
    if (name == "langford") return print(langford(n));
    if (name == "pentominoes" && n <= 6) return print(Pentominoes(n).count());
  }
  std::fputs("usage: ferz-puzzle-baseline torus|superqueens|langford N, or pentominoes WIDTH\n",
             stderr);
  return 2;
}
