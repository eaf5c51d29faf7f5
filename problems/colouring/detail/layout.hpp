#pragma once

#include <vector>

#include "problems/colouring/graph.hpp"

namespace ferz::colouring::detail {

/// Both coordinates are from 0 to 1.
struct Point {
  double x = 0;
  double y = 0;
};

inline constexpr std::size_t max_drawn_vertices = 2000;

/// Throws Error if the graph is too large to draw.
void check_drawable(const Graph& graph);

/// Places the vertices by simulated springs, alike on every run.
std::vector<Point> layout(const Graph& graph);

}  // namespace ferz::colouring::detail
