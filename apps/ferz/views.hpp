#pragma once

#include "apps/flatzinc/problem.hpp"
#include "apps/lab/trace.hpp"
#include "apps/text/problem.hpp"
#include "problems/colouring/formats.hpp"
#include "problems/sudoku/alphabet.hpp"

namespace ferz::cli {

// How the trace page shows each problem.

lab::View queens_view(int size);
lab::View sudoku_view(const sudoku::Layout& layout, const sudoku::Alphabet& alphabet);
/// Throws Error if the graph is too large to draw.
lab::View graph_view(const colouring::NamedGraph& graph, const std::string& name);
lab::View text_view(const text::Problem& problem);
lab::View flatzinc_view(const flatzinc::Problem& problem, const std::string& path);

}  // namespace ferz::cli
