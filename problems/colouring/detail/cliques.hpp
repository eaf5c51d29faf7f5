#pragma once

#include <vector>

#include "problems/colouring/detail/peeling.hpp"

namespace ferz::colouring::detail {

using Clique = std::vector<Vertex>;

/// Grows cliques greedily from each vertex, deepest first, within a fixed amount of work.
/// Returns the largest ones found: all of one size, and at least one unless the graph is empty.
std::vector<Clique> greedy_cliques(const Graph& graph, const Peeling& peeling);

}  // namespace ferz::colouring::detail
