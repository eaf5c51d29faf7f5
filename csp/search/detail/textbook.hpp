#pragma once

#include "csp/model/model.hpp"

namespace csp::detail {

// The look-aheads of the textbooks. They see a model as its pairs, wake on decisions, and need
// one branch for each value.

/// Tests nothing until every variable has a value.
Propagators generate_and_test(const Model& model);
/// Tests each new value against the earlier decisions, oldest first.
Propagators backward_checking(const Model& model);
/// The same, without repeating a check whose two values still stand (Gaschnig, 1977).
Propagators backmarking(const Model& model);
/// Removes from the open variables each value that clashes with the new one (Haralick and
/// Elliott, 1980).
Propagators forward_checking(const Model& model);
/// Removes each value that has no support in some neighbour, until none is left (Sabin and
/// Freuder, 1994).
Propagators arc_consistency(const Model& model);

}  // namespace csp::detail
