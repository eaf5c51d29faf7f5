#pragma once

#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

/// `result` is `values[index]`, counting from 0. Domain consistent, with the gaps between the
/// values treated as `within` treats them.
ConstraintPtr element(std::vector<Value> values, Term index, Term result);

/// The same for terms. It keeps the result's bounds, and once the index is fixed, its whole domain.
ConstraintPtr element_of_terms(Terms terms, Term index, Term result);

/// The terms take the values of one of the rows. Domain consistent, as `element` is.
/// Throws Error for a row of another length.
ConstraintPtr table(const Terms& terms, const std::vector<std::vector<Value>>& rows);

}  // namespace csp
