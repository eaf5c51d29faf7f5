#pragma once

#include <utility>

#include "csp/core/constraint.hpp"
#include "csp/core/cost.hpp"
#include "csp/core/detail/checks.hpp"

namespace csp::detail {

/// Costs its weight while the constraint is broken, however badly.
class SoftConstraint final : public CostTerm {
 public:
  SoftConstraint(ConstraintPtr constraint, Cost weight)
      : constraint_(std::move(constraint)), weight_(checked_weight(weight)) {}

  [[nodiscard]] std::vector<Var> variables() const override { return constraint_->variables(); }

  [[nodiscard]] Cost cost(std::span<const Value> values) const override {
    return constraint_->holds(values) ? 0 : weight_;
  }

  [[nodiscard]] EvaluatorPtr evaluator(std::span<const Value> values) const override {
    auto violations = constraint_->evaluator(values);
    if (!violations) return nullptr;
    return std::make_unique<Switch>(std::move(violations), weight_);
  }

 private:
  class Switch final : public Evaluator {
   public:
    Switch(EvaluatorPtr inner, Cost weight) : inner_(std::move(inner)), weight_(weight) {}

    Cost reset() override { return price(violations_ = inner_->reset()); }
    Cost delta(Move move) override {
      return price(violations_ + inner_->delta(move)) - price(violations_);
    }
    void commit(Move move) override {
      violations_ += inner_->delta(move);
      inner_->commit(move);
    }

   private:
    [[nodiscard]] Cost price(Cost violations) const { return violations > 0 ? weight_ : 0; }

    EvaluatorPtr inner_;
    Cost weight_;
    Cost violations_ = 0;
  };

  ConstraintPtr constraint_;
  Cost weight_;
};

}  // namespace csp::detail
