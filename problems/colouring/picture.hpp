#pragma once

#include <string>
#include <vector>

#include "problems/colouring/formats.hpp"

namespace ferz::colouring {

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

/// A light shade such as "#8ecae6" for each colour from 1.
std::string shade(std::uint32_t colour);

/// Each vertex shows its colour's number too, so the picture reads without telling hues apart.
std::string svg_graph(const NamedGraph& graph, const Colouring& colouring);

/// For Graphviz. Each node has its number in the attribute `colour`, and is filled with its shade.
std::string dot_graph(const NamedGraph& graph, const Colouring& colouring);

}  // namespace ferz::colouring
