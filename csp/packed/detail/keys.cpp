#include "csp/packed/detail/keys.hpp"

#include <utility>

namespace csp::detail {
namespace {

/// Keys are compared in a scrambled order, which spreads the leaders evenly over the units.
Subset scrambled(Subset key) { return key * 0x9e3779b1U; }

}  // namespace

Subset KeySymmetry::operator()(Subset subset) const {
  Subset image = 0;
  for_each_bit(subset, [&](std::uint32_t resource) { image |= images[resource]; });
  return image;
}

std::vector<KeySymmetry> key_symmetries(const Masks& masks, const Cut& cut,
                                        std::vector<MaskSymmetry> symmetries) {
  const auto side = [&](std::uint32_t var) {
    if (cut.middle.contains(var)) return 0;
    return var < cut.half_size ? -1 : 1;
  };
  const std::uint32_t centre = masks.size() / 2;
  std::vector<KeySymmetry> kept;
  for (MaskSymmetry& symmetry : symmetries) {
    KeySymmetry action{.swaps_halves = side(symmetry.var_image[0]) > 0};
    // Only on an exact spine does the key say what the second half takes.
    bool acts = cut.exact || !action.swaps_halves;
    if (masks.size() % 2 == 1) acts = acts && symmetry.var_image[centre] == centre;
    for (std::uint32_t var = 0; var < masks.size(); ++var) {
      const auto target = symmetry.var_image[var];
      acts = acts && side(target) == (action.swaps_halves ? -side(var) : side(var));
      for_each_bit(masks.domain(var), [&](std::uint32_t i) {
        const Subset image = cut.spine_bits[target][symmetry.value_image[var][i]];
        const auto resource = static_cast<std::size_t>(std::countr_zero(cut.spine_bits[var][i]));
        const Subset known = std::exchange(action.images[resource], image);
        acts = acts && (known == 0 || known == image);
      });
    }
    action.on_choices = std::move(symmetry);
    if (acts) kept.push_back(std::move(action));
  }
  return kept;
}

Subset Keys::spread(Subset numbers) const {
  Subset key = 0;
  for (Subset free = free_; numbers != 0; numbers >>= 1, free &= free - 1) {
    key |= (numbers & 1) * static_cast<Subset>(lowest_bit(free));
  }
  return key;
}

std::uint64_t Keys::weight(Subset key) const {
  std::uint64_t fixing = 0;
  for (const KeySymmetry* symmetry : group_) {
    const Subset image = (*symmetry)(symmetry->swaps_halves ? rest(key) : key);
    if (scrambled(image) < scrambled(key)) return 0;
    if (image == key) ++fixing;
  }
  return group_.size() / fixing;
}

}  // namespace csp::detail
