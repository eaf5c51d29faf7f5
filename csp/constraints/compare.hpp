#pragma once

#include <utility>
#include <vector>

#include "csp/core/constraint.hpp"

namespace csp {

// Many comparisons as one constraint. A single one is written with operators: see linear.hpp.

/// The two variables of each pair differ. One constraint for a whole graph takes a few bytes an
/// edge, where one `not_equal` an edge takes a few hundred. Each pair is domain consistent.
ConstraintPtr not_equal(std::vector<std::pair<Var, Var>> pairs);

/// No variable exceeds `limit`. It is domain consistent.
ConstraintPtr at_most(std::vector<Var> vars, Term limit);

}  // namespace csp
