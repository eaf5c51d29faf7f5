#pragma once

#include <memory>

#include "csp/search/detail/clause_base.hpp"

namespace csp::detail {

/// Moves the propagators that are clauses into `clauses`, and returns the others. It adds, for each
/// all-different that must use all its values, that each value is taken.
Propagators hand_over_clauses(const Model& model, Propagators propagators, ClauseBase& clauses);

}  // namespace csp::detail
