#pragma once

#include "apps/flatzinc/problem.hpp"
#include "apps/flatzinc/variables.hpp"

namespace ferz::flatzinc {

/// Adds what a search annotation says to the problem, or a warning that it is ignored. Throws
/// csp::Error if its arguments are of the wrong kinds.
void read_search(const Expr& annotation, Variables& variables, Problem& problem);

/// Gives the model the hints of each `warm_start` in an annotation. It throws likewise.
void read_warm_starts(const Expr& annotation, Variables& variables);

}  // namespace ferz::flatzinc
