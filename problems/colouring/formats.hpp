#pragma once

#include <string>
#include <vector>

#include "problems/colouring/graph.hpp"
#include "problems/common/lines.hpp"

namespace ferz::colouring {

/// A graph as a file gives it.
struct NamedGraph {
  Graph graph;
  /// By vertex.
  std::vector<std::string> names;
  /// What was ignored or looks wrong, each with its file and line.
  std::vector<std::string> warnings;
};

/// The longest line to allow `Lines` for a graph: XML and DOT files may be a single one.
inline constexpr std::size_t max_graph_line = std::size_t{256} << 20;

/// Reads DIMACS, an edge list as text or CSV, DOT or GraphML, telling which from the content.
/// Throws Error with the line.
NamedGraph read_graph(Lines& lines);

/// Reads lines of a vertex and its colour, as text or CSV. A vertex that is not named gets 0.
/// Throws Error for an unknown vertex, or one with two colours.
Colouring read_colouring(Lines& lines, const NamedGraph& graph);

}  // namespace ferz::colouring
