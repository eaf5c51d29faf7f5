#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "csp/packed/detail/cut.hpp"

namespace csp::detail {

/// A symmetry that maps a cut to itself, as it acts on the keys.
struct KeySymmetry {
  MaskSymmetry on_choices;
  std::array<Subset, 32> images{};
  bool swaps_halves = false;

  [[nodiscard]] Subset operator()(Subset subset) const;
};

/// Those of the symmetries that map the cut to itself and, in an odd middle, keep its centre.
std::vector<KeySymmetry> key_symmetries(const Masks& masks, const Cut& cut,
                                        std::vector<MaskSymmetry> symmetries);

/// The keys for one assignment of the middle. Those of one orbit have the same count, so only one
/// of them is counted.
class Keys {
 public:
  Keys() = default;
  /// `free` is what the middle leaves of the spine. The group must keep the middle's assignment.
  Keys(Subset free, std::vector<const KeySymmetry*> group)
      : free_(free), group_(std::move(group)) {}

  /// The key that takes the free resources with these numbers.
  [[nodiscard]] Subset spread(Subset numbers) const;
  /// What a key leaves for the second half.
  [[nodiscard]] Subset rest(Subset key) const { return free_ ^ key; }
  /// The size of the orbit if this key leads it, and else 0.
  [[nodiscard]] std::uint64_t weight(Subset key) const;

 private:
  Subset free_ = 0;
  std::vector<const KeySymmetry*> group_;
};

}  // namespace csp::detail
