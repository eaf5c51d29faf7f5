#pragma once

#include <span>

#include "problems/colouring/graph.hpp"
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

/// The graph of the events that must be placed, with an edge where two share a resource.
colouring::Graph clash_graph(const Problem& problem);

}  // namespace ferz::timetable::detail
