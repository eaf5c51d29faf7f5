#include "problems/timetable/detail/conflicts.hpp"

#include <algorithm>

#include "problems/colouring/detail/peeling.hpp"
#include "problems/timetable/detail/lists.hpp"

namespace ferz::timetable::detail {
namespace {

struct SharedResources {
  Cost count = 0;
};

/// Each edge leads from the lower event to the higher.
using ConflictGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, SharedResources,
                                       boost::no_property, Index>;

ConflictGraph conflict_graph(const Problem& problem, std::span<const Index> resources) {
  const auto size = static_cast<Index>(problem.events.size());
  std::vector<std::vector<Index>> resources_of(size);
  for (const Index resource : resources) {
    for (const Index event : problem.resources[resource].events)
      resources_of[event].push_back(resource);
  }
  std::vector<std::pair<Index, Index>> pairs;
  std::vector<SharedResources> weights;
  std::vector<Cost> shared(size);
  for (Index event = 0; event < size; ++event) {
    const std::size_t first = pairs.size();
    for (const Index resource : resources_of[event]) {
      for (const Index other : problem.resources[resource].events) {
        if (other > event && shared[other]++ == 0) pairs.emplace_back(event, other);
      }
    }
    std::sort(pairs.begin() + first, pairs.end());
    for (std::size_t i = first; i < pairs.size(); ++i) {
      weights.push_back({std::exchange(shared[pairs[i].second], 0)});
    }
  }
  return {boost::edges_are_sorted, pairs.begin(), pairs.end(), weights.begin(), size};
}

}  // namespace

std::vector<Conflict> conflicts(const Problem& problem, std::span<const Index> resources) {
  const ConflictGraph graph = conflict_graph(problem, resources);
  std::vector<Conflict> list;
  list.reserve(num_edges(graph));
  for (const auto edge : boost::make_iterator_range(edges(graph))) {
    list.push_back({source(edge, graph), target(edge, graph), graph[edge].count});
  }
  return list;
}

std::vector<Conflict> conflicts(const Problem& problem) {
  return conflicts(problem, every(problem.resources.size()));
}

colouring::Graph clash_graph(const Problem& problem) {
  std::vector<colouring::Vertex> required;
  for (Index event = 0; event < problem.events.size(); ++event) {
    if (!problem.events[event].unplaced_cost) required.push_back(event);
  }
  const colouring::Graph graph = conflict_graph(problem, every(problem.resources.size()));
  return required.size() == graph.size() ? graph : colouring::detail::induced(graph, required);
}

}  // namespace ferz::timetable::detail
