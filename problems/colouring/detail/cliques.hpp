#pragma once

#include <vector>

#include "problems/colouring/detail/peeling.hpp"

namespace ferz::colouring::detail {

using Clique = std::vector<Vertex>;

/// Grows cliques greedily from each vertex, deepest first, within a fixed amount of work.
/// Returns the largest ones found: all of one size, and at least one unless the graph is empty.
std::vector<Clique> greedy_cliques(const Graph& graph, const Peeling& peeling);

/// A lower bound on the colours that may beat every clique. Take a subgraph that needs k colours,
/// and a vertex w. If each vertex of the subgraph has a stand-in, next to w and to all of its own
/// neighbours there, then with those k + 1 are needed (Mycielski, 1955; as a bound, Hébrard and
/// Katsirelos, 2020). It peels such vertices off greedily, within a fixed amount of work.
std::uint32_t mycielski_bound(const Graph& graph);

}  // namespace ferz::colouring::detail
