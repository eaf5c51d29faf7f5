#pragma once

#include "csp/base/detail/solution_access.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// What the engine needs of a model, and users do not.
struct ModelAccess {
  static const Roster& roster(const Model& model) { return model.roster_; }
  static void forget_costs(Model& model) { model.costs_.clear(); }
};

inline const Roster& roster_of(const Model& model) { return ModelAccess::roster(model); }

}  // namespace csp::detail
