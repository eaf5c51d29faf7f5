#pragma once

#include <iosfwd>
#include <string>

#include "csp/model/model.hpp"

namespace csp {

/// The model for a reader: a line for each variable, constraint and cost, and the objective.
std::string to_text(const Model& model);
std::ostream& operator<<(std::ostream& out, const Model& model);

/// FlatZinc with the same solutions and the same best value. It prints the model's variables in
/// their order. What has no predicate there becomes a table; if that would mean trying more than
/// 65,536 tuples, it throws Error.
std::string to_flatzinc(const Model& model);

}  // namespace csp
