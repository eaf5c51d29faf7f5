#pragma once

#include <string>
#include <vector>

#include "problems/colouring/formats.hpp"

namespace ferz::colouring {

/// What is wrong with a colouring, one sentence each: a vertex of colour 0 has none, and the ends
/// of an edge must differ. It shares nothing with the solver.
std::vector<std::string> faults(const NamedGraph& graph, const Colouring& colouring);

/// The number of different colours.
std::size_t colours_used(Colouring colouring);

}  // namespace ferz::colouring
