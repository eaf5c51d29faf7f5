#pragma once

#include <span>

#include "problems/colouring/graph.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// An edge joins each two events that share a resource.
class ConflictGraph {
 public:
  /// By these resources of a valid problem.
  ConflictGraph(const Problem& problem, std::span<const Index> resources);
  /// By all of them.
  explicit ConflictGraph(const Problem& problem);

  /// Calls `visit` in ascending order with the lower event, the higher, and how many resources they
  /// share.
  template <typename Visit>
  void each(const Visit& visit) const {
    for (const auto edge : boost::make_iterator_range(edges(graph_))) {
      visit(source(edge, graph_), target(edge, graph_), Cost{graph_[edge].count});
    }
  }

  /// For colouring: the part on the events that must be placed.
  [[nodiscard]] colouring::Graph required_part(const Problem& problem) const;

 private:
  struct Shared {
    Index count = 0;
  };
  using Arcs = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Shared,
                                                  boost::no_property, Index>;

  static Arcs arcs_of(const Problem& problem, std::span<const Index> resources);

  Arcs graph_;
};

}  // namespace ferz::timetable::detail
