#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "csp/packed/masks.hpp"
#include "csp/packed/subsets.hpp"

namespace csp::detail {

/// How split and join cuts a model: into two halves of two quarters each, and a middle variable
/// when their number is odd.
///
/// One all-different over all variables is the *spine*. The set of its resources that the first
/// half takes is the *key*; for one key the halves can clash only on the other resources.
struct Cut {
  /// A pattern has this many bits in each byte, above two idle ones, so that the join can use a
  /// byte as the offset of a table row.
  static constexpr int chunk_bits = 6;

  /// What one choice takes.
  struct Footprint {
    Subset spine = 0;
    /// Of the resources that both quarters of its half can reach.
    std::uint64_t inner = 0;
    /// Of the resources that both halves can reach.
    std::uint64_t outer = 0;
  };

  /// The variables from `first` to `end - 1`.
  struct Range {
    std::uint32_t first;
    std::uint32_t end;
    [[nodiscard]] std::uint32_t size() const { return end - first; }
    [[nodiscard]] bool contains(std::uint32_t var) const { return first <= var && var < end; }
  };

  /// The first two make the first half.
  std::array<Range, 4> quarters{};
  std::optional<std::uint32_t> middle;
  std::uint32_t half_size = 0;
  std::uint32_t spine_resources = 0;
  /// Whether every resource of the spine must be taken.
  bool exact = false;
  /// How many bytes of an outer pattern are in use.
  int chunks = 0;
  std::vector<std::array<Footprint, 64>> footprints;

  static Fit<Cut> plan(const Masks& masks);
};

}  // namespace csp::detail
