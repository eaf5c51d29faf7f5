#include "csp/packed/detail/cut.hpp"

#include <algorithm>
#include <map>

#include "csp/base/detail/lists.hpp"
#include "csp/base/random.hpp"
#include "csp/packed/detail/assignments.hpp"

namespace csp::detail {
namespace {

// At up to four words an entry, the four tables stay within 2 GiB.
constexpr double max_quarter_entries = 32e6;
constexpr double max_half_patterns = 8e6;

std::vector<std::uint32_t> resources_of(const Masks& masks, std::size_t group) {
  std::vector<std::uint32_t> found;
  masks.for_each_taking(group, [&](auto, auto, std::uint32_t r) { found.push_back(r); });
  make_set(found);
  return found;
}

/// The all-different over all variables that has the fewest resources.
std::optional<std::size_t> find_spine(const Masks& masks) {
  std::optional<std::size_t> spine;
  std::size_t fewest = 33;
  for (std::size_t group = 0; group < masks.groups().size(); ++group) {
    if (masks.groups()[group].size() < masks.size() || !masks.is_plain(group) ||
        masks.repeats(group))
      continue;
    if (const auto count = resources_of(masks, group).size(); count < fewest) {
      fewest = count;
      spine = group;
    }
  }
  return spine;
}

/// The patterns of the larger half for one of `keys` keys, or nothing if they or the tables are
/// too many.
std::optional<double> patterns_if_they_fit(const Masks& masks, const Cut& cut, std::uint64_t keys) {
  const auto entries = [&](std::uint32_t first, std::uint32_t end) {
    return estimate_assignments(masks, first, end).back();
  };
  for (const Cut::Range& quarter : cut.quarters) {
    if (entries(quarter.first, quarter.end) > max_quarter_entries) return std::nullopt;
  }
  const double patterns =
      std::max(entries(0, cut.half_size), entries(cut.middle.end, masks.size())) /
      static_cast<double>(keys);
  return patterns < max_half_patterns ? std::optional(patterns) : std::nullopt;
}

/// The same where the middle has to thin the halves out: the worst of a few random middles.
std::optional<double> patterns_beside_middles(const Masks& masks, const Cut& cut) {
  constexpr int wanted = 8;
  constexpr int attempts = 256;
  std::optional<double> most;
  Random random(0);
  for (int attempt = 0, found = 0; attempt < attempts && found < wanted; ++attempt) {
    std::vector<Mask> chosen(masks.size());
    auto var = cut.middle.first;
    for (; var < cut.middle.end && masks.free_values(var, chosen) != 0; ++var) {
      chosen[var] = random_bit(masks.free_values(var, chosen), random);
    }
    if (var < cut.middle.end) continue;
    const auto patterns = patterns_if_they_fit(masks.narrowed(chosen, {}), cut, cut.keys());
    if (!patterns) return std::nullopt;
    most = std::max(most, patterns);
    ++found;
  }
  return most;
}

/// The bits that tell whether an assignment of some variables clashes with one of some others.
class Border {
 public:
  Border(const Masks& masks, std::size_t spine, Cut::Range left, Cut::Range right) {
    std::map<std::uint32_t, Takers> by_resource;
    for (std::size_t group = 0; group < masks.groups().size(); ++group) {
      if (group == spine) continue;
      masks.for_each_taking(group, [&](std::uint32_t var, std::uint32_t i, std::uint32_t resource) {
        if (left.contains(var)) by_resource[resource][0].emplace_back(var, i);
        if (right.contains(var)) by_resource[resource][1].emplace_back(var, i);
      });
    }
    // Resources that have the same takers on the left need only one bit. So a row of knights needs
    // one a square, however many moves lead across.
    std::map<Choices, Choices> merged;
    for (const auto& [resource, takers] : by_resource) {
      if (takers[0].empty() || takers[1].empty()) continue;
      Choices& others = merged[takers[0]];
      others.insert(others.end(), takers[1].begin(), takers[1].end());
    }
    for (auto& [own, others] : merged) bits_.push_back({own, std::move(others)});
  }

  [[nodiscard]] int size() const { return static_cast<int>(bits_.size()); }

  /// Sets the bits, from `first` on, in the footprints of their takers.
  void mark(int first, Footprints& footprints) const {
    for (auto bit = static_cast<std::size_t>(first); const Takers& takers : bits_) {
      for (const Choices& side : takers) {
        for (const auto& [var, i] : side) {
          footprints.by_choice[var][i].words[bit / word_bits] |= Word{1} << bit % word_bits;
        }
      }
      ++bit;
    }
  }

 private:
  using Choices = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
  using Takers = std::array<Choices, 2>;

  std::vector<Takers> bits_;
};

}  // namespace

Fit<Cut> Cut::with_middle(const Masks& masks, std::uint32_t variables) {
  const std::uint32_t size = masks.size();
  if (size < variables + 4) return Misfit{"too few variables have a choice"};
  if ((size - variables) % 2 != 0) return Misfit{"its halves would differ in size"};
  const auto spine = find_spine(masks);
  if (!spine) return Misfit{"no all-different of at most 32 values holds all variables"};
  const auto resources = resources_of(masks, *spine);
  if (resources.size() < size) return Misfit{"its variables have too few values to differ"};

  Cut cut;
  const std::uint32_t half = cut.half_size = (size - variables) / 2;
  cut.middle = {half, size - half};
  const std::uint32_t outer = half / 2;
  cut.quarters = {Range{0, outer}, Range{outer, half}, Range{size - half, size - outer},
                  Range{size - outer, size}};
  cut.spine = *spine;
  cut.spine_resources = static_cast<std::uint32_t>(resources.size());
  cut.exact = resources.size() == size;
  cut.spine_bits.resize(size);
  masks.for_each_taking(*spine, [&](std::uint32_t var, std::uint32_t i, std::uint32_t resource) {
    const auto place = std::lower_bound(resources.begin(), resources.end(), resource);
    cut.spine_bits[var][i] = Subset{1} << (place - resources.begin());
  });
  if (!Footprints::of(masks, cut)) return Misfit{"its halves or quarters share too many resources"};
  return cut;
}

Fit<Cut> Cut::plan(const Masks& masks) {
  Fit<Cut> fit = Misfit{};
  for (std::uint32_t middle = masks.size() % 2; middle <= max_middle; middle += 2) {
    fit = with_middle(masks, middle);
    auto* cut = std::get_if<Cut>(&fit);
    if (cut == nullptr) continue;
    const auto keys = binomial(cut->spine_resources, cut->half_size);
    auto patterns = patterns_if_they_fit(masks, *cut, keys);
    if (!patterns && middle > 0) patterns = patterns_beside_middles(masks, *cut);
    if (patterns) {
      cut->patterns = *patterns;
      break;
    }
    fit = Misfit{"the tables of its halves would not fit in memory"};
  }
  return fit;
}

std::optional<Footprints> Footprints::of(const Masks& masks, const Cut& cut) {
  const Border outer(masks, cut.spine, {0, cut.half_size}, {cut.middle.end, masks.size()});
  const Border upper(masks, cut.spine, cut.quarters[0], cut.quarters[1]);
  const Border lower(masks, cut.spine, cut.quarters[2], cut.quarters[3]);
  Footprints footprints{.layout = {1 + outer.size(), std::max({1, upper.size(), lower.size()})}};
  footprints.by_choice.resize(masks.size());
  const Layout& layout = footprints.layout;
  if (layout.width > Layout::max_width || layout.words() > Layout::max_words) return std::nullopt;
  outer.mark(1, footprints);
  for (const Border* inner : {&upper, &lower}) inner->mark(layout.first_inner(), footprints);
  masks.for_each_taking(cut.spine, [&](std::uint32_t var, std::uint32_t i, auto) {
    Footprint& own = footprints.by_choice[var][i];
    own.spine = cut.spine_bits[var][i];
    footprints.beside[var < cut.half_size ? 0 : 1]
                     [static_cast<std::size_t>(std::countr_zero(own.spine))] |=
        own.words[0] | std::uint64_t{own.words[1]} << word_bits;
  });
  return footprints;
}

}  // namespace csp::detail
