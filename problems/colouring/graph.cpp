#include "problems/colouring/graph.hpp"

#include <algorithm>
#include <numeric>

#include "problems/common/error.hpp"

namespace ferz::colouring {

Graph::Graph(std::size_t vertices, std::vector<Edge> edges) {
  if (vertices > max_vertices || edges.size() > max_edges) {
    throw Error(
        fmt::format("a graph has at most {} vertices and {} edges", max_vertices, max_edges));
  }
  std::erase_if(edges, [](const Edge& edge) { return edge.first == edge.second; });
  // A counting sort by the first vertex, then a short sort for each, keeps the time linear.
  std::vector<std::uint32_t> starts(vertices + 1);
  for (const auto& [a, b] : edges) {
    if (std::max(a, b) >= vertices) throw Error("an edge names a vertex that the graph lacks");
    ++starts[a];
    ++starts[b];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Edge> arcs(2 * edges.size());
  for (const auto& [a, b] : std::exchange(edges, {})) {
    arcs[--starts[a]] = {a, b};
    arcs[--starts[b]] = {b, a};
  }
  for (std::size_t v = 0; v < vertices; ++v) {
    std::sort(arcs.begin() + starts[v], arcs.begin() + starts[v + 1]);
  }
  arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
  arcs_ = {boost::edges_are_sorted, arcs.begin(), arcs.end(), static_cast<Vertex>(vertices),
           static_cast<std::uint32_t>(arcs.size())};
}

bool Graph::adjacent(Vertex a, Vertex b) const {
  return std::binary_search(neighbours(a).begin(), neighbours(a).end(), b);
}

std::vector<Edge> Graph::edge_list() const {
  std::vector<Edge> list;
  list.reserve(edge_count());
  for (Vertex a = 0; a < size(); ++a) {
    for (const Vertex b : neighbours(a)) {
      if (a < b) list.emplace_back(a, b);
    }
  }
  return list;
}

}  // namespace ferz::colouring
