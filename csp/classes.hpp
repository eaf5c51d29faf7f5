#pragma once

#include "csp/plan.hpp"

namespace csp::detail {

// Solutions up to symmetry. Both work with either method.

/// The number of classes.
CountResult count_classes(const Model& model, Plan& plan);

/// Passes on the lexicographically least solution of each class.
CountResult list_classes(const Model& model, Plan& plan, const Sink& sink);

}  // namespace csp::detail
