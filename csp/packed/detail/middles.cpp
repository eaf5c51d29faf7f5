#include "csp/packed/detail/middles.hpp"

#include <algorithm>
#include <utility>

#include "csp/packed/detail/assignments.hpp"

namespace csp::detail {
namespace {

/// Keys are compared in a scrambled order, which spreads the leaders evenly over the units.
Subset scrambled(Subset key) { return key * 0x9e3779b1U; }

/// One choice of the central variable, and its images as a set of values for each variable.
struct Orbit {
  std::uint32_t leader;
  std::vector<Mask> choices;
  /// The choices that go with the leader: a measure of the work that it leaves.
  int companions = 0;
  bool all_clash = true;
};

/// `mark(value, choices)` adds the images of one of the central variable's values.
template <typename Mark>
std::vector<Orbit> central_orbits(const Masks& masks, const Mark& mark) {
  const std::uint32_t centre = masks.size() / 2;
  std::vector<Orbit> orbits;
  for (Mask left = masks.domain(centre); left != 0; left &= ~orbits.back().choices[centre]) {
    Orbit orbit{static_cast<std::uint32_t>(std::countr_zero(left)),
                std::vector<Mask>(masks.size())};
    mark(orbit.leader, orbit.choices);
    std::vector<Mask> chosen(masks.size());
    chosen[centre] = lowest_bit(left);
    for (std::uint32_t var = 0; var < masks.size(); ++var) {
      const Mask free = var == centre ? 0 : masks.free_values(var, chosen);
      orbit.companions += std::popcount(free);
      orbit.all_clash = orbit.all_clash && (free & orbit.choices[var]) == 0;
    }
    orbits.push_back(std::move(orbit));
  }
  // The later an orbit, the more choices are banned, so those with the most work come last.
  std::ranges::stable_sort(orbits, {}, &Orbit::companions);
  return orbits;
}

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

std::uint64_t Keys::weight(Subset key) const {
  std::uint64_t fixing = 0;
  for (const KeySymmetry* symmetry : group_) {
    const Subset image = (*symmetry)(symmetry->swaps_halves ? rest(key) : key);
    if (scrambled(image) < scrambled(key)) return 0;
    if (image == key) ++fixing;
  }
  return group_.size() / fixing;
}

Middles::Middles(const Form& form, const SymmetryGroup& group, const Masks& masks, const Cut& cut,
                 const Budget& budget)
    : masks_(masks),
      cut_(cut),
      group_(key_symmetries(masks, cut, masks.restrict(form, group))),
      order_(group_.size()) {
  if (masks.size() % 2 == 1) {
    classify(form, group);
  } else {
    classes_.push_back({std::vector<Mask>(masks.size())});
  }
  for (std::size_t in_class = 0; in_class < classes_.size(); ++in_class)
    add_leaders(in_class, budget);
}

void Middles::classify(const Form& form, const SymmetryGroup& group) {
  const std::uint32_t centre = masks_.size() / 2;
  std::vector<std::vector<Mask>> images(64, std::vector<Mask>(masks_.size()));
  std::size_t within = 0;
  for (const Permutation& element : group.elements) {
    const auto image = masks_.images_under(form, element);
    if (!image) continue;
    ++within;
    for_each_bit(masks_.domain(centre), [&](std::uint32_t value) {
      const auto [var, number] = (*image)[centre][value];
      images[value][var] |= Mask{1} << number;
    });
  }

  auto orbits = central_orbits(
      masks_, [&](std::uint32_t value, std::vector<Mask>& choices) { choices = images[value]; });
  if (std::ranges::all_of(orbits, &Orbit::all_clash)) {
    order_ = within;
  } else {
    orbits = central_orbits(masks_, [&](std::uint32_t value, std::vector<Mask>& choices) {
      for (const KeySymmetry& symmetry : group_) {
        choices[centre] |= Mask{1} << symmetry.on_choices.value_image[centre][value];
      }
    });
  }

  std::vector<Mask> earlier(masks_.size());
  for (const Orbit& orbit : orbits) {
    Class& added = classes_.emplace_back(Class{earlier, 0});
    added.banned[centre] = ~(Mask{1} << orbit.leader);
    for (std::uint32_t var = 0; var < masks_.size(); ++var) {
      added.weight += static_cast<std::uint64_t>(std::popcount(orbit.choices[var]));
      earlier[var] |= orbit.choices[var];
    }
  }
}

void Middles::add_leaders(std::size_t in_class, const Budget& budget) {
  const Masks allowed = masks_.narrowed({}, classes_[in_class].banned);
  const std::size_t size = cut_.middle.size();
  for (Assignments all(allowed, cut_.middle.first, cut_.middle.end); all.next(budget);) {
    Values values{};
    for (std::size_t i = 0; i < size; ++i) {
      values[i] = static_cast<std::uint8_t>(std::countr_zero(all.chosen()[cut_.middle.first + i]));
    }
    std::size_t acting = 0;
    std::size_t fixing = 0;
    bool leads = true;
    for (const KeySymmetry& symmetry : group_) {
      const Values other = image(symmetry, values);
      if (size % 2 == 1 && other[size / 2] != values[size / 2]) continue;
      ++acting;
      if (other == values) ++fixing;
      leads = leads && values <= other;
    }
    if (!leads) continue;
    middles_.push_back({values, static_cast<std::uint16_t>(in_class),
                        static_cast<std::uint16_t>(acting / fixing)});
  }
}

Middles::Values Middles::image(const KeySymmetry& symmetry, const Values& values) const {
  Values other{};
  for (auto var = cut_.middle.first; var < cut_.middle.end; ++var) {
    other[symmetry.on_choices.var_image[var] - cut_.middle.first] =
        symmetry.on_choices.value_image[var][values[var - cut_.middle.first]];
  }
  return other;
}

Middles::Remainder Middles::operator[](std::size_t index) const {
  const Middle& middle = middles_[index];
  std::vector<Mask> chosen(masks_.size());
  Subset free = cut_.whole_spine();
  for (auto var = cut_.middle.first; var < cut_.middle.end; ++var) {
    const auto value = middle.values[var - cut_.middle.first];
    chosen[var] = Mask{1} << value;
    free ^= cut_.spine_bits[var][value];
  }
  std::vector<const KeySymmetry*> fixing;
  for (const KeySymmetry& symmetry : group_) {
    if (image(symmetry, middle.values) == middle.values) fixing.push_back(&symmetry);
  }
  const Class& in_class = classes_[middle.in_class];
  return {masks_.narrowed(chosen, in_class.banned), Keys(free, std::move(fixing)),
          in_class.weight * middle.size};
}

void Middles::describe(Digest& digest) const {
  digest.add(group_.size(), classes_.size(), middles_.size());
  for (const KeySymmetry& symmetry : group_) {
    digest.add(symmetry.swaps_halves);
    digest.add_list(symmetry.images);
  }
  for (const Class& each : classes_) {
    digest.add(each.weight);
    digest.add_list(each.banned);
  }
  for (const Middle& middle : middles_) {
    digest.add(middle.in_class, middle.size);
    digest.add_list(middle.values);
  }
}

}  // namespace csp::detail
