#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "csp/packed/detail/masks.hpp"

namespace csp::detail {

/// The program of the lanes kernel: what one sweep over the constraints does.
struct Sweep {
  /// One all-different, over `members[first]` up to `members[first + size]`.
  struct Group {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    /// The values that must be taken: all of them if there are as many as members, else none.
    Mask needed = 0;
    bool shifted = false;
  };

  /// Two exact groups that share several variables. The `size` variables that only the one has take
  /// the same values as the `size` that only the other has. They alternate from `members[first]`.
  struct Overlap {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
  };

  /// 16 or 32.
  int lane_bits = 16;
  std::vector<Mask> domains;
  std::vector<std::uint32_t> members;
  /// How far to shift each member's domain to line it up with its group.
  std::vector<int> shifts;
  std::vector<Group> groups;
  std::vector<Overlap> overlaps;
  /// Up to three groups of each variable, for the choice of a branch. The rest are `groups.size()`.
  std::vector<std::array<std::uint32_t, 3>> groups_of;
  /// Whether every variable is in an exact group, which is where a sweep infers much.
  bool all_exact = false;

  static Fit<Sweep> plan(const Masks& masks);
};

}  // namespace csp::detail
