#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "csp/packed/detail/cut.hpp"

namespace csp::detail {

/// What a choice, or an assignment of some variables, takes.
struct Footprint {
  Subset spine = 0;
  /// Of the resources that both quarters of its half can reach.
  std::uint64_t inner = 0;
  /// Of the resources that both halves can reach, as a pattern.
  std::uint64_t outer = 0;
};

/// The footprint of each choice of a cut's halves.
struct Footprints {
  std::vector<std::array<Footprint, 64>> by_choice;
  /// How many resources both halves can reach.
  int width = 0;

  /// Nothing if the shared resources are too many for their words. Narrower masks never have more.
  static std::optional<Footprints> of(const Masks& masks, const Cut& cut);
};

}  // namespace csp::detail
