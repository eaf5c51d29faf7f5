#pragma once

#include "csp/base/solution.hpp"
#include "csp/core/detail/library_call.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// Only the engine makes solutions.
struct SolutionAccess {
  static Solution make(const VarRegistry& registry, std::vector<Value> values = {}) {
    Solution solution(registry);
    solution.values_ = std::move(values);
    return solution;
  }

  static void assign(Solution& solution, std::span<const Value> values) {
    solution.values_.assign(values.begin(), values.end());
  }
};

/// What the engine needs of a model, and users do not.
struct ModelAccess {
  static const VarRegistry& registry(const Model& model) { return model.registry_; }
  static VarRegistry& registry(Model& model) { return model.registry_; }
  static void forget_costs(Model& model) { model.costs_.clear(); }
  /// A domain may only be narrowed to what the constraints imply.
  static auto& domains(Model& model) { return model.domains_; }
  static auto& subexpressions(Model& model) { return model.subexpressions_; }
  /// The same model with only the constraints that have no name.
  static Model without_named_constraints(const Model& model);
};

inline const VarRegistry& registry_of(const Model& model) { return ModelAccess::registry(model); }

using Constraints = std::vector<ConstraintPtr>;

/// A constraint with expressions or other constraints inside it, such as `x * y <= z`. On its own
/// it may prune only by its definition, so `Model::add` flattens it.
class NestedConstraint : public LibraryConstraint {
 public:
  /// Adds a variable for each inner expression, and returns constraints over those that together
  /// say the same. What it adds to the model rules out no values of the variables that were there.
  [[nodiscard]] virtual Constraints flatten(Model& model) const = 0;
};

/// The constraint as some that are not nested.
Constraints flattened(Model& model, const ConstraintPtr& constraint);

/// What `Model::add_soft` was given.
struct Wish {
  ConstraintPtr constraint;
  Cost weight;
};

/// Nothing for any other cost term.
std::optional<Wish> wish_of(const CostTerm& term);

}  // namespace csp::detail
