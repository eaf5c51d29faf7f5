#pragma once

#include <boost/container_hash/hash.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range.hpp>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "problems/common/error.hpp"

namespace ferz::colouring {

/// Vertices count from 0.
using Vertex = std::uint32_t;
/// Its two ends, in any order.
using Edge = std::pair<Vertex, Vertex>;

/// The colour of each vertex, from 1.
using Colouring = std::vector<std::uint32_t>;

/// A simple undirected graph on the vertices 0 to `size() - 1`.
class Graph {
 public:
  /// The limits of any graph.
  static constexpr std::size_t max_vertices = 10'000'000;
  static constexpr std::size_t max_edges = 100'000'000;

  /// Drops self-loops and repeated edges. Throws Error past a limit or for an unknown vertex.
  explicit Graph(std::size_t vertices = 0, std::vector<Edge> edges = {});

  /// From any Boost.Graph graph that can list its vertices and edges, directed or not. Vertex i is
  /// the i-th of `vertices(graph)`.
  template <typename BoostGraph>
  requires requires(const BoostGraph& graph) { edges(graph); }
  Graph(const BoostGraph& graph) {  // NOLINT(google-explicit-constructor): any graph will do.
    using Descriptor = typename boost::graph_traits<BoostGraph>::vertex_descriptor;
    std::unordered_map<Descriptor, Vertex, boost::hash<Descriptor>> numbers;
    for (const auto vertex : boost::make_iterator_range(vertices(graph))) {
      numbers.emplace(vertex, static_cast<Vertex>(numbers.size()));
    }
    std::vector<Edge> list;
    for (const auto edge : boost::make_iterator_range(edges(graph))) {
      list.emplace_back(numbers.at(source(edge, graph)), numbers.at(target(edge, graph)));
    }
    *this = Graph(numbers.size(), std::move(list));
  }

  /// The number of vertices.
  [[nodiscard]] Vertex size() const { return num_vertices(arcs_); }
  /// The number of edges.
  [[nodiscard]] std::size_t edge_count() const { return num_edges(arcs_) / 2; }
  /// The number of neighbours.
  [[nodiscard]] std::uint32_t degree(Vertex vertex) const { return out_degree(vertex, arcs_); }

  /// A range of vertices, in ascending order.
  [[nodiscard]] auto neighbours(Vertex vertex) const {
    return boost::make_iterator_range(adjacent_vertices(vertex, arcs_));
  }

  /// Whether an edge joins the two.
  [[nodiscard]] bool adjacent(Vertex a, Vertex b) const;

  /// Each edge once, the lower vertex first.
  [[nodiscard]] std::vector<Edge> edge_list() const;

 private:
  /// Each edge as two arcs.
  boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                     boost::no_property, Vertex, std::uint32_t>
      arcs_;
};

}  // namespace ferz::colouring
