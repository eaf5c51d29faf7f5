#pragma once

#include <cstdint>

namespace csp::detail {

/// The set of shared resources that one assignment of a half takes. Each byte is a *chunk* of six
/// resources above two idle bits, so that the join can use it as the offset of a table row.
using Pattern = std::uint64_t;

inline constexpr int chunk_bits = 6;
inline constexpr int max_pattern_width = 8 * chunk_bits;

/// The bit of a pattern that stands for a resource.
constexpr int pattern_place(int resource) {
  return 8 * (resource / chunk_bits) + 2 + resource % chunk_bits;
}

/// The chunks that hold so many resources.
constexpr int pattern_chunks(int width) { return (width + chunk_bits - 1) / chunk_bits; }

}  // namespace csp::detail
