#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "csp/packed/cut.hpp"

namespace csp::detail {

/// The symmetries that map a cut to itself, as they act on its keys. Keys of one orbit have the
/// same count, so only one of them is counted.
class KeyOrbits {
 public:
  KeyOrbits(const Masks& masks, const Cut& cut, const std::vector<MaskSymmetry>& symmetries);

  [[nodiscard]] std::size_t order() const { return actions_.size(); }

  // `middle` is the spine resource of the middle variable, or empty if there is none.

  /// Whether any key with this middle leads its orbit.
  [[nodiscard]] bool leads(Subset middle) const;
  /// The size of the orbit if this key leads it, and else 0.
  [[nodiscard]] std::uint64_t weight(Subset middle, Subset key) const;

 private:
  struct Action {
    std::array<Subset, 32> images{};
    bool swaps_halves = false;

    [[nodiscard]] Subset operator()(Subset subset) const;
  };

  Subset all_;
  std::vector<Action> actions_;
};

}  // namespace csp::detail
