#include "csp/packed/cut.hpp"

#include <algorithm>

#include "csp/packed/assignments.hpp"

namespace csp::detail {
namespace {

// At 16 bytes an entry, the four tables stay within 2 GiB.
constexpr double max_quarter_entries = 32e6;
constexpr double max_half_patterns = 8e6;

using Seats = std::vector<Form::Seat>;

/// Runs `visit(var, value number, resource)` for each live choice of a group.
template <typename Visit>
void for_each_taking(const Masks& masks, const Seats& seats, const Visit& visit) {
  for (const Form::Seat& seat : seats) {
    for_each_bit(masks.domain(seat.var),
                 [&](std::uint32_t i) { visit(seat.var, i, seat.first_resource + i); });
  }
}

std::vector<std::uint32_t> resources_of(const Masks& masks, const Seats& seats) {
  std::vector<std::uint32_t> found;
  for_each_taking(masks, seats, [&](auto, auto, std::uint32_t r) { found.push_back(r); });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

/// The all-different over all variables that has the fewest resources.
const Seats* find_spine(const Masks& masks) {
  const Seats* spine = nullptr;
  std::size_t fewest = 33;
  for (const Seats& seats : masks.groups()) {
    if (seats.size() < masks.size()) continue;
    if (const auto count = resources_of(masks, seats).size(); count < fewest) {
      fewest = count;
      spine = &seats;
    }
  }
  return spine;
}

/// Gives each resource outside the spine its bits. Returns false if they do not fit.
bool mark_shared_resources(const Masks& masks, const Seats* spine, Cut& cut) {
  std::vector<unsigned> reach(masks.resource_count());
  const auto for_each_other_taking = [&](const auto& visit) {
    for (const Seats& seats : masks.groups()) {
      if (&seats != spine) for_each_taking(masks, seats, visit);
    }
  };
  for_each_other_taking([&](std::uint32_t var, auto, std::uint32_t resource) {
    for (std::size_t q = 0; q < 4; ++q) reach[resource] |= cut.quarters[q].contains(var) << q;
  });

  std::vector<std::array<std::uint64_t, 2>> inner(reach.size());
  std::vector<std::uint64_t> outer(reach.size());
  std::array<int, 2> inner_bits{};
  int outer_bits = 0;
  for (std::size_t r = 0; r < reach.size(); ++r) {
    for (std::size_t half = 0; half < 2; ++half) {
      if ((reach[r] >> (2 * half) & 3) != 3) continue;
      // The kernel keeps the top bit for itself.
      if (inner_bits[half] == 63) return false;
      inner[r][half] = std::uint64_t{1} << inner_bits[half]++;
    }
    if ((reach[r] & 3) == 0 || (reach[r] & 12) == 0) continue;
    if (outer_bits == 8 * Cut::chunk_bits) return false;
    const int place = 8 * (outer_bits / Cut::chunk_bits) + 2 + outer_bits % Cut::chunk_bits;
    outer[r] = std::uint64_t{1} << place;
    ++outer_bits;
  }
  cut.chunks = (outer_bits + Cut::chunk_bits - 1) / Cut::chunk_bits;

  for_each_other_taking([&](std::uint32_t var, std::uint32_t i, std::uint32_t resource) {
    cut.footprints[var][i].inner |= inner[resource][var < cut.half_size ? 0 : 1];
    cut.footprints[var][i].outer |= outer[resource];
  });
  return true;
}

bool fits_memory(const Masks& masks, const Cut& cut) {
  const auto entries = [&](std::uint32_t first, std::uint32_t end) {
    return estimate_assignments(masks, first, end).back();
  };
  for (const Cut::Range& quarter : cut.quarters) {
    if (entries(quarter.first, quarter.end) > max_quarter_entries) return false;
  }
  const auto keys = static_cast<double>(binomial(cut.spine_resources, cut.half_size));
  return std::max(entries(0, cut.half_size), entries(cut.quarters[2].first, masks.size())) <
         max_half_patterns * keys;
}

}  // namespace

Fit<Cut> Cut::plan(const Masks& masks) {
  const std::uint32_t size = masks.size();
  if (size < 4) return Misfit{"fewer than four variables have a choice"};
  const Seats* spine = find_spine(masks);
  if (spine == nullptr) return Misfit{"no all-different of at most 32 values holds all variables"};

  Cut cut;
  const std::uint32_t half = cut.half_size = size / 2;
  if (size % 2 == 1) cut.middle = half;
  cut.quarters = {Range{0, half / 2}, Range{half / 2, half}, Range{size - half, size - half / 2},
                  Range{size - half / 2, size}};
  cut.footprints.resize(size);

  const auto resources = resources_of(masks, *spine);
  cut.spine_resources = static_cast<std::uint32_t>(resources.size());
  cut.exact = resources.size() == size;
  for_each_taking(masks, *spine, [&](std::uint32_t var, std::uint32_t i, std::uint32_t resource) {
    const auto place = std::lower_bound(resources.begin(), resources.end(), resource);
    cut.footprints[var][i].spine = Subset{1} << (place - resources.begin());
  });

  if (!mark_shared_resources(masks, spine, cut)) {
    return Misfit{"its halves share more than 48 resources"};
  }
  if (!fits_memory(masks, cut)) return Misfit{"the tables of its halves would not fit in memory"};
  return cut;
}

}  // namespace csp::detail
