#include "csp/packed/detail/footprints.hpp"

#include "csp/packed/detail/pattern.hpp"

namespace csp::detail {

std::optional<Footprints> Footprints::of(const Masks& masks, const Cut& cut) {
  const auto for_each_other_taking = [&](const auto& visit) {
    for (std::size_t group = 0; group < masks.groups().size(); ++group) {
      if (group != cut.spine) masks.for_each_taking(group, visit);
    }
  };
  // Bit q says whether quarter q can take the resource.
  std::vector<unsigned> reach(masks.resource_count());
  for_each_other_taking([&](std::uint32_t var, auto, std::uint32_t resource) {
    for (std::size_t q = 0; q < 4; ++q) reach[resource] |= cut.quarters[q].contains(var) << q;
  });

  Footprints footprints;
  std::vector<std::array<std::uint64_t, 2>> inner(reach.size());
  std::vector<Pattern> outer(reach.size());
  std::array<int, 2> inner_bits{};
  for (std::size_t r = 0; r < reach.size(); ++r) {
    for (std::size_t half = 0; half < 2; ++half) {
      if ((reach[r] >> (2 * half) & 3) != 3) continue;
      if (inner_bits[half] == 64) return std::nullopt;
      inner[r][half] = std::uint64_t{1} << inner_bits[half]++;
    }
    if ((reach[r] & 3) == 0 || (reach[r] & 12) == 0) continue;
    if (footprints.width == max_pattern_width) return std::nullopt;
    outer[r] = Pattern{1} << pattern_place(footprints.width++);
  }

  footprints.by_choice.resize(masks.size());
  masks.for_each_taking(cut.spine, [&](std::uint32_t var, std::uint32_t i, auto) {
    footprints.by_choice[var][i].spine = cut.spine_bits[var][i];
  });
  for_each_other_taking([&](std::uint32_t var, std::uint32_t i, std::uint32_t resource) {
    footprints.by_choice[var][i].inner |= inner[resource][var < cut.half_size ? 0 : 1];
    footprints.by_choice[var][i].outer |= outer[resource];
  });
  return footprints;
}

}  // namespace csp::detail
