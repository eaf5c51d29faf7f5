#include "problems/colouring/check.hpp"

#include <algorithm>

namespace ferz::colouring {

std::vector<std::string> faults(const NamedGraph& graph, const Colouring& colouring) {
  if (colouring.size() != graph.names.size()) return {"the colouring is of another graph"};
  std::vector<std::string> found;
  for (Vertex v = 0; v < colouring.size(); ++v) {
    if (colouring[v] == 0) found.push_back(fmt::format("vertex {} has no colour", graph.names[v]));
  }
  for (const auto& [a, b] : graph.graph.edge_list()) {
    if (colouring[a] == 0 || colouring[a] != colouring[b]) continue;
    found.push_back(fmt::format("the neighbours {} and {} both have colour {}", graph.names[a],
                                graph.names[b], colouring[a]));
  }
  return found;
}

std::size_t colours_used(Colouring colouring) {
  std::sort(colouring.begin(), colouring.end());
  std::erase(colouring, 0);
  return static_cast<std::size_t>(std::unique(colouring.begin(), colouring.end()) -
                                  colouring.begin());
}

}  // namespace ferz::colouring
