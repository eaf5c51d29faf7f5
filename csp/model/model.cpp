#include "csp/model/model.hpp"

#include <fmt/format.h>

#include <utility>

#include "csp/core/detail/checks.hpp"
#include "csp/model/detail/access.hpp"

namespace csp {
namespace {

/// Costs its weight while the constraint is broken, however badly.
class SoftConstraint final : public CostTerm {
 public:
  SoftConstraint(ConstraintPtr constraint, Cost weight)
      : constraint_(std::move(constraint)), weight_(detail::checked_weight(weight)) {}

  [[nodiscard]] detail::Wish wish() const { return {constraint_, weight_}; }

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

void give_name(std::vector<std::string>& names, std::size_t position, std::string_view name) {
  if (name.empty()) return;
  names.resize(position + 1);
  names[position] = name;
}

}  // namespace

detail::Constraints detail::flattened(Model& model, const ConstraintPtr& constraint) {
  const auto* nested = dynamic_cast<const NestedConstraint*>(constraint.get());
  if (nested == nullptr) return {constraint};
  for (const Var var : nested->variables()) registry_of(model).require(var);
  return nested->flatten(model);
}

std::optional<detail::Wish> detail::wish_of(const CostTerm& term) {
  const auto* soft = dynamic_cast<const SoftConstraint*>(&term);
  return soft != nullptr ? std::optional(soft->wish()) : std::nullopt;
}

Model detail::ModelAccess::without_named_constraints(const Model& model) {
  Model rest = model;
  rest.constraints_.clear();
  rest.by_construction_.clear();
  rest.constraint_names_.clear();
  for (std::size_t i = 0; i < model.constraints_.size(); ++i) {
    if (i < model.constraint_names_.size() && !model.constraint_names_[i].empty()) continue;
    rest.constraints_.push_back(model.constraints_[i]);
    rest.by_construction_.push_back(model.by_construction_[i]);
  }
  return rest;
}

Var Model::int_var(detail::Whole min, detail::Whole max, std::string_view name) {
  const Var var = int_vars(1, min, max).front();
  give_name(variable_names_, var.index(), name);
  return var;
}

std::vector<Var> Model::int_vars(detail::Whole count, detail::Whole min, detail::Whole max,
                                 std::string_view name) {
  if (count < 0) throw Error("the number of variables is negative");
  if (count > max_variables - std::ssize(domains_)) {
    throw Error("a model has at most 2^30 variables");
  }
  const Interval domain{detail::checked(min), detail::checked(max)};
  std::vector<Var> vars(static_cast<std::size_t>(count));
  domains_.resize(domains_.size() + vars.size(), domain);
  for (Var& var : vars) var = registry_.add();
  for (std::size_t i = 0; !name.empty() && i < vars.size(); ++i) {
    give_name(variable_names_, vars[i].index(), fmt::format("{}[{}]", name, i));
  }
  return vars;
}

Matrix Model::int_matrix(detail::Whole rows, detail::Whole columns, detail::Whole min,
                         detail::Whole max, std::string_view name) {
  if (rows < 0 || columns < 0 || rows > max_variables || columns > max_variables) {
    throw Error("a matrix has from 0 to 2^30 rows and columns");
  }
  Matrix matrix;
  matrix.cells_ = int_vars(rows * columns, min, max);
  matrix.rows_ = static_cast<std::size_t>(rows);
  matrix.columns_ = static_cast<std::size_t>(columns);
  for (std::size_t i = 0; !name.empty() && i < matrix.cells_.size(); ++i) {
    give_name(variable_names_, matrix.cells_[i].index(),
              fmt::format("{}[{}][{}]", name, i / matrix.columns_, i % matrix.columns_));
  }
  return matrix;
}

std::string Model::name(Var var) const {
  registry_.require(var);
  const bool named = var.index() < variable_names_.size() && !variable_names_[var.index()].empty();
  return named ? variable_names_[var.index()] : fmt::format("_{}", var.index());
}

void Model::add(ConstraintPtr constraint, std::string_view name) {
  const auto keep = [&](ConstraintPtr part) {
    give_name(constraint_names_, constraints_.size(), name);
    constraints_.push_back(std::move(part));
    by_construction_.push_back(false);
  };
  try {
    if (!constraint) throw Error("a constraint is null");
    for (const Var var : constraint->variables()) registry_.require(var);
    const auto* nested = dynamic_cast<const detail::NestedConstraint*>(constraint.get());
    if (nested == nullptr) return keep(std::move(constraint));
    for (ConstraintPtr& part : nested->flatten(*this)) keep(std::move(part));
  } catch (const Error& error) {
    if (name.empty()) throw;
    throw Error(fmt::format("in '{}': {}", name, error.what()));
  }
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it takes what `add` takes.
void Model::add_by_construction(ConstraintPtr constraint) {
  for (ConstraintPtr& part : detail::flattened(*this, constraint)) {
    add(std::move(part));
    by_construction_.back() = true;
  }
}

void Model::add_symmetry(Symmetry symmetry) {
  if (!symmetry) throw Error("a symmetry is null");
  symmetries_.push_back(std::move(symmetry));
}

void Model::set_interchangeable(std::vector<Var> vars, Interval values) {
  for (const Var var : vars) registry_.require(var);
  interchangeable_ = {std::move(vars), {detail::checked(values.min), detail::checked(values.max)}};
}

void Model::minimise(Term term) {
  registry_.require(term.var());
  objective_ = {term, false};
}

void Model::maximise(Term term) {
  registry_.require(term.var());
  objective_ = {term, true};
}

void Model::add_cost(CostTermPtr term) {
  if (!term) throw Error("a cost term is null");
  for (const Var var : term->variables()) registry_.require(var);
  costs_.push_back(std::move(term));
}

void Model::add_soft(ConstraintPtr constraint, detail::Whole weight) {
  if (!constraint) throw Error("a constraint is null");
  add_cost(std::make_shared<SoftConstraint>(std::move(constraint), Cost{weight}));
}

void Model::hint(Term term, detail::Whole value) {
  registry_.require(term.var());
  hints_.push_back({term.var(), detail::checked(value) - term.offset()});
}

void Model::set_grid(Grid grid) { grid_ = detail::checked_grid(grid); }

Cost Model::cost(const Solution& solution) const {
  Cost total = 0;
  for (const auto& term : costs_) {
    total += detail::checked_cost(term->cost(solution.values(term->variables())), total);
  }
  return total;
}

std::vector<Var> Model::variables() const {
  std::vector<Var> vars(domains_.size());
  for (std::size_t i = 0; i < vars.size(); ++i) vars[i] = registry_[i];
  return vars;
}

}  // namespace csp
