#pragma once

#include <span>

#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// Two events, the lower first, and how many resources they share.
struct Conflict {
  Index first;
  Index second;
  Cost shared;
};

/// The edges of the conflict graph that these resources make, in ascending order.
std::vector<Conflict> conflicts(const Problem& problem, std::span<const Index> resources);
/// The same for all resources.
std::vector<Conflict> conflicts(const Problem& problem);

/// The size of a group of events that must be placed and all clash with each other, found greedily.
std::uint32_t clashing_group(const Problem& problem);

}  // namespace ferz::timetable::detail
