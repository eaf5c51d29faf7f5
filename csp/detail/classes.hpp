#pragma once

#include "csp/detail/plan.hpp"

namespace csp::detail {

// Solutions up to symmetry. These work with either method.

/// The symmetries other than the identity. Nothing that cannot be verified is used.
std::span<const Permutation> proper_symmetries(const Model& model, Plan& plan);

/// The model of the solutions that a symmetry fixes. It refers to the form and the symmetry.
Model fixed_by(Model model, const Form& form, const Permutation& symmetry);

/// The number of classes.
CountResult count_classes(const Model& model, Plan& plan);

/// Passes on the lexicographically least solution of each class.
CountResult list_classes(const Model& model, Plan& plan, const Sink& sink);

}  // namespace csp::detail
