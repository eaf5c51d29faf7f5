#pragma once

#include "csp/csp.hpp"
#include "problems/colouring/graph.hpp"

namespace ferz::colouring {

/// One variable a vertex, whose value is its colour from 1 to `colours`.
csp::Model model(const Graph& graph, std::uint32_t colours);

}  // namespace ferz::colouring
