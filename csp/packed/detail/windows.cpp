#include "csp/packed/detail/windows.hpp"

#include <algorithm>
#include <cstdlib>

#include "csp/base/detail/intervals.hpp"

namespace csp::detail {
namespace {

constexpr Mask all_ones = ~Mask{0};

/// The kernel is unrolled for one register and for this many, so others are made up with idle ones.
constexpr std::size_t least_registers = 3;

Interval values_of(Mask domain) {
  return {std::countr_zero(domain), 63 - std::countl_zero(domain)};
}

/// A variable of a group, by the lower of its resources.
struct Lead {
  std::uint32_t var;
  std::uint32_t first_resource;
  int echo = 0;
};

std::vector<Lead> leads_of(std::span<const Masks::Member> group) {
  std::vector<Lead> leads;
  for (const Masks::Member& member : group) {
    if (leads.empty() || leads.back().var != member.var)
      leads.push_back({member.var, member.first_resource});
    const auto [low, high] = std::minmax({leads.back().first_resource, member.first_resource});
    leads.back() = {member.var, low, static_cast<int>(high - low)};
  }
  return leads;
}

/// The lane bits in use, counted from value number 0. While a window is lined up with a variable,
/// it must keep each resource that an earlier variable can take and a later one can want.
Interval bits_needed(const Masks& masks) {
  Interval needed{0, 0};
  for (std::uint32_t var = 0; var < masks.size(); ++var) {
    needed = hull(needed, values_of(masks.domain(var)));
  }
  for (std::size_t g = 0; g < masks.groups().size(); ++g) {
    const auto& group = masks.groups()[g];
    const auto resources = [&](const Masks::Member& member) {
      const Interval values = values_of(masks.domain(member.var));
      return Interval{values.min + member.first_resource, values.max + member.first_resource};
    };
    if (masks.repeats(g)) {
      // It simply keeps all, wherever it is lined up.
      for (const Lead& lead : leads_of(group)) {
        for (const auto& member : group) {
          needed = hull(needed, {resources(member).min - lead.first_resource,
                                 resources(member).max - lead.first_resource});
        }
      }
      continue;
    }
    std::vector<Interval> later(group.size());
    for (auto i = group.size() - 1; i > 0; --i) later[i - 1] = hull(later[i], resources(group[i]));
    Interval earlier = resources(group.front());
    for (std::size_t i = 1; i + 1 < group.size(); ++i) {
      const Interval kept{std::max(earlier.min, later[i].min) - group[i].first_resource,
                          std::min(earlier.max, later[i].max) - group[i].first_resource};
      needed = hull(kept, needed);
      earlier = hull(earlier, resources(group[i]));
    }
  }
  return needed;
}

/// Gives each group a register from its first variable up to its last.
std::vector<std::size_t> allocate(const Masks& masks, std::size_t& registers) {
  const auto groups = masks.groups();
  std::vector<std::vector<std::size_t>> starting(masks.size());
  for (std::size_t g = 0; g < groups.size(); ++g) starting[groups[g].front().var].push_back(g);
  std::vector<std::uint32_t> free_from;
  std::vector<std::size_t> register_of(groups.size());
  for (std::uint32_t var = 0; var < masks.size(); ++var) {
    for (const std::size_t g : starting[var]) {
      const auto idle =
          std::ranges::find_if(free_from, [&](std::uint32_t from) { return from <= var; });
      register_of[g] = static_cast<std::size_t>(idle - free_from.begin());
      free_from.resize(std::max(free_from.size(), register_of[g] + 1));
      free_from[register_of[g]] = groups[g].back().var;
    }
  }
  registers = free_from.size() == 1 ? 1 : std::max(free_from.size(), least_registers);
  return register_of;
}

}  // namespace

Fit<Windows> Windows::plan(const Masks& masks) {
  if (!masks.all_plain()) return Misfit{std::string(not_plain)};
  const Interval needed = bits_needed(masks);
  if (needed.size() > 64) return Misfit{"an all-different needs a window of more than 64 values"};
  Windows windows;
  windows.lane_bits = needed.size() > 32 ? 64 : 32;
  windows.margin = static_cast<int>(-needed.min);
  const auto register_of = allocate(masks, windows.registers);
  if (windows.registers > max_registers) {
    return Misfit{"more than 64 constraints are open at one variable"};
  }
  for (std::uint32_t var = 0; var < masks.size(); ++var) {
    windows.domains.push_back(masks.domain(var) << windows.margin);
  }

  windows.updates.resize(masks.size() * windows.registers);
  for (std::size_t g = 0; g < register_of.size(); ++g) {
    const auto group = leads_of(masks.groups()[g]);
    windows.has_echoes = windows.has_echoes || masks.repeats(g);
    const auto update = [&](std::uint32_t var) -> Update& {
      return windows.updates[var * windows.registers + register_of[g]];
    };
    for (std::size_t i = 0; i + 1 < group.size(); ++i) {
      const auto shift = static_cast<int>(group[i].first_resource - group[i + 1].first_resource);
      if (std::abs(shift) < windows.lane_bits) {
        update(group[i].var) = {i == 0 ? 0 : all_ones, all_ones,     0, std::max(shift, 0),
                                std::max(-shift, 0),   group[i].echo};
      }
      for (auto var = group[i].var + 1; var < group[i + 1].var; ++var) update(var).keeps = all_ones;
      update(group[i + 1].var - 1).blocks_next = all_ones;
      update(group[i + 1].var - 1).next_echo = group[i + 1].echo;
    }
  }
  return windows;
}

Mask Windows::enter(std::span<const Mask> prefix, std::span<Mask> state) const {
  Mask blocked = 0;
  std::fill(state.begin(), state.end(), 0);
  for (std::size_t var = 0; var < prefix.size(); ++var) {
    blocked = 0;
    for (std::size_t r = 0; r < registers; ++r) {
      const Update& update = updates_of(var)[r];
      const Mask bit = prefix[var] << margin;
      const Mask used =
          (state[r] & update.keeps) | ((bit | bit << update.echo) & update.takes_choice);
      state[r] = used << update.left >> update.right;
      blocked |= (state[r] | state[r] >> update.next_echo) & update.blocks_next;
    }
  }
  return domains[prefix.size()] & ~blocked;
}

}  // namespace csp::detail
