#pragma once

#include "apps/flatzinc/variables.hpp"

namespace ferz::flatzinc {

/// Creates the variables and adds the program's constraints, less those that views, atoms and
/// domains make needless. Throws Error, with the line, for a call that it cannot take.
void post_constraints(const Program& program, Variables& variables, csp::Model& model);

}  // namespace ferz::flatzinc
