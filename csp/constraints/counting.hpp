#pragma once

#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

/// `total` is the number of atoms that hold. It keeps the total's bounds, and whole domains for the
/// atoms, as long as no variable comes twice.
ConstraintPtr how_many(std::vector<Atom> atoms, Operand total);

/// `total` is the number of terms that equal `value`.
ConstraintPtr occurrences(const Terms& terms, detail::Whole value, Operand total);

/// Global cardinality: `totals[i]` terms equal `values[i]`. Other values are free. It prunes as
/// `occurrences` does for each value, by the sum of the totals and, for up to 254 values, by a flow
/// from terms to values. By default the flow runs less often while it finds nothing. With
/// `Consistency::domain` it always does, so that the terms are domain consistent for the totals'
/// bounds. Throws Error unless there is one total for each value.
ConstraintPtr cardinalities(const Terms& terms, const std::vector<Value>& values,
                            const std::vector<Operand>& totals,
                            Consistency consistency = Consistency::automatic);

}  // namespace csp
