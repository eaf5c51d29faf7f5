#pragma once

#include <string>

#include "problems/colouring/formats.hpp"

namespace ferz::colouring {

/// A drawing. Each vertex shows its colour's number too, so it reads without telling hues apart.
/// Throws Error for a graph of over 2,000 vertices.
std::string svg_graph(const NamedGraph& graph, const Colouring& colouring);

/// For Graphviz. Each node has its number in the attribute `colour`, and is filled with its shade.
std::string dot_graph(const NamedGraph& graph, const Colouring& colouring);

}  // namespace ferz::colouring
