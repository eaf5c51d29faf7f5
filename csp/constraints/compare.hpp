#pragma once

#include <utility>
#include <vector>

#include "csp/core/constraint.hpp"

namespace csp {

// All of these are domain consistent, except `equal` on two terms while either has more than
// 65,536 values: until then it keeps their bounds equal.

ConstraintPtr equal(Term term, Value value);
ConstraintPtr equal(Term left, Term right);

ConstraintPtr not_equal(Term term, Value value);
ConstraintPtr not_equal(Term left, Term right);

/// The two variables of each pair differ. One constraint for a whole graph takes a few bytes an
/// edge, where one `not_equal` an edge takes a few hundred. Each pair is domain consistent.
ConstraintPtr not_equal(std::vector<std::pair<Var, Var>> pairs);

ConstraintPtr at_most(Term term, Value value);
ConstraintPtr at_least(Term term, Value value);

/// No variable exceeds `limit`. `at_most({x}, y - 1)` says that x < y.
ConstraintPtr at_most(std::vector<Var> vars, Term limit);

}  // namespace csp
