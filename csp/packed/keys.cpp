#include "csp/packed/keys.hpp"

#include <algorithm>
#include <utility>

namespace csp::detail {
namespace {

/// Keys are compared in a scrambled order, which spreads the leaders evenly over the units.
Subset scrambled(Subset key) { return key * 0x9e3779b1U; }

}  // namespace

Subset KeyOrbits::Action::operator()(Subset subset) const {
  Subset image = 0;
  for_each_bit(subset, [&](std::uint32_t resource) { image |= images[resource]; });
  return image;
}

KeyOrbits::KeyOrbits(const Masks& masks, const Cut& cut,
                     const std::vector<MaskSymmetry>& symmetries)
    : all_(static_cast<Subset>((std::uint64_t{1} << cut.spine_resources) - 1)) {
  const auto side = [&](std::uint32_t var) {
    if (var == cut.middle) return 0;
    return var < cut.half_size ? -1 : 1;
  };
  for (const MaskSymmetry& symmetry : symmetries) {
    Action action{.swaps_halves = side(symmetry.var_image[0]) > 0};
    // Only on an exact spine does the key say what the second half takes.
    bool acts = cut.exact || !action.swaps_halves;
    for (std::uint32_t var = 0; var < masks.size(); ++var) {
      const auto target = symmetry.var_image[var];
      acts = acts && side(target) == (action.swaps_halves ? -side(var) : side(var));
      for_each_bit(masks.domain(var), [&](std::uint32_t i) {
        const Subset image = cut.footprints[target][symmetry.value_image[var][i]].spine;
        const auto resource = std::countr_zero(cut.footprints[var][i].spine);
        const Subset known =
            std::exchange(action.images[static_cast<std::size_t>(resource)], image);
        acts = acts && (known == 0 || known == image);
      });
    }
    if (acts) actions_.push_back(action);
  }
}

bool KeyOrbits::leads(Subset middle) const {
  return std::all_of(actions_.begin(), actions_.end(),
                     [&](const Action& action) { return action(middle) >= middle; });
}

std::uint64_t KeyOrbits::weight(Subset middle, Subset key) const {
  const std::pair own{middle, scrambled(key)};
  std::uint64_t fixing = 0;
  for (const Action& action : actions_) {
    const Subset source = action.swaps_halves ? all_ ^ middle ^ key : key;
    const std::pair image{action(middle), scrambled(action(source))};
    if (image < own) return 0;
    if (image == own) ++fixing;
  }
  return actions_.size() / fixing;
}

}  // namespace csp::detail
