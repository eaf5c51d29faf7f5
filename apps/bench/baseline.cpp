// The textbook N-Queens counters that Ferz is measured against: ferz-baseline NAME N [ROW COLUMN],
// where the optional square is blocked.

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

constexpr int max_size = 31;

struct Arrays {
  int n;
  std::array<bool, max_size> column{};
  std::array<bool, 2 * max_size> rising{};
  std::array<bool, 2 * max_size> falling{};

  std::uint64_t count(int row) {
    if (row == n) return 1;
    std::uint64_t total = 0;
    for (int c = 0; c < n; ++c) {
      if (column[c] || rising[row + c] || falling[row - c + n]) continue;
      column[c] = rising[row + c] = falling[row - c + n] = true;
      total += count(row + 1);
      column[c] = rising[row + c] = falling[row - c + n] = false;
    }
    return total;
  }
};

std::uint64_t count_masks(std::uint32_t unused, std::uint32_t left, std::uint32_t right) {
  if (unused == 0) return 1;
  std::uint64_t total = 0;
  for (std::uint32_t free = unused & ~(left | right); free != 0; free &= free - 1) {
    const std::uint32_t bit = free & -free;
    total += count_masks(unused ^ bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return total;
}

/// The same, for the rows down to the blocked square. Below it the plain loop runs at full speed.
std::uint64_t count_avoiding(int rows_above, std::uint32_t blocked, std::uint32_t unused,
                             std::uint32_t left, std::uint32_t right) {
  if (rows_above < 0) return count_masks(unused, left, right);
  std::uint64_t total = 0;
  for (auto free = unused & ~(left | right | (rows_above == 0 ? blocked : 0)); free != 0;
       free &= free - 1) {
    const std::uint32_t bit = free & -free;
    total += count_avoiding(rows_above - 1, blocked, unused ^ bit, (left | bit) << 1,
                            (right | bit) >> 1);
  }
  return total;
}

/// Counts the solutions with the first queen in the left half twice. From the middle column, it is
/// the second queen that keeps to the left.
std::uint64_t count_mirrored(int n) {
  if (n == 1) return count_masks(1, 0, 0);
  const std::uint32_t all = (1U << n) - 1;
  const std::uint32_t right_half = all >> (n / 2) << (n / 2);
  std::uint64_t half = count_avoiding(0, right_half, all, 0, 0);
  if (n % 2 == 1) {
    const std::uint32_t middle = 1U << (n / 2);
    half += count_avoiding(0, right_half, all ^ middle, middle << 1, middle >> 1);
  }
  return 2 * half;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view name = argc > 1 ? argv[1] : "";
  const auto number = [&](int place) { return place < argc ? std::atoi(argv[place]) : 0; };
  const int n = number(2);
  const int row = number(3);
  const int column = number(4);
  const auto in_range = [](int value, int most) { return value >= 1 && value <= most; };
  const bool plain = argc == 3 && (name == "arrays" || name == "masks" || name == "mirror");
  const bool blocked = argc == 5 && name == "masks" && in_range(row, n) && in_range(column, n);
  if (!in_range(n, max_size) || !(plain || blocked)) {
    std::fputs("usage: ferz-baseline arrays|mirror N, or masks N [ROW COLUMN]\n", stderr);
    return 2;
  }
  std::uint64_t total = 0;
  if (name == "arrays") total = Arrays{n}.count(0);
  if (name == "mirror") total = count_mirrored(n);
  if (name == "masks") {
    total = count_avoiding(row - 1, blocked ? 1U << (column - 1) : 0, (1U << n) - 1, 0, 0);
  }
  std::printf("%llu\n", static_cast<unsigned long long>(total));
}
