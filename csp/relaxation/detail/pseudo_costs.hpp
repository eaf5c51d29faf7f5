#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace csp::detail {

/// How much the cost has risen for each unit that a branch moved a column down or up (Bénichou et
/// al., 1971). A column that has not been tried is taken to rise by its own cost.
class PseudoCosts {
 public:
  PseudoCosts() = default;
  explicit PseudoCosts(std::span<const double> costs) {
    for (const double cost : costs)
      tallies_.push_back({{{1 + std::abs(cost)}, {1 + std::abs(cost)}}});
  }

  [[nodiscard]] bool tried(std::uint32_t column) const {
    return tallies_[column][0].count > 0 && tallies_[column][1].count > 0;
  }

  /// `above` is the fraction by which the column's value exceeds the whole number below it.
  [[nodiscard]] double rise(std::uint32_t column, double above, bool up) const {
    return tallies_[column][up ? 1 : 0].mean * (up ? 1 - above : above);
  }

  /// A good branch raises the cost on both sides.
  [[nodiscard]] double score(std::uint32_t column, double above) const {
    constexpr double least = 1e-3;
    return (least * above + rise(column, above, false)) *
           (least * (1 - above) + rise(column, above, true));
  }

  void record(std::uint32_t column, double above, bool up, double rise) {
    Tally& tally = tallies_[column][up ? 1 : 0];
    tally.mean += (rise / std::max(up ? 1 - above : above, 1e-3) - tally.mean) / ++tally.count;
  }

 private:
  struct Tally {
    double mean;
    double count = 0;
  };

  std::vector<std::array<Tally, 2>> tallies_;
};

}  // namespace csp::detail
