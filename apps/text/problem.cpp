#include "apps/text/problem.hpp"

#include <fmt/ranges.h>

#include "apps/text/meaning.hpp"

namespace ferz::text {
namespace {

/// A constraint that a model does not take apart.
class Unflattened final : public csp::Constraint {
 public:
  explicit Unflattened(csp::ConstraintPtr inner) : inner_(std::move(inner)) {}

  [[nodiscard]] std::vector<csp::Var> variables() const override { return inner_->variables(); }
  [[nodiscard]] bool holds(std::span<const csp::Value> values) const override {
    return inner_->holds(values);
  }
  void post(csp::Consistency consistency, csp::Propagators& out) const override {
    inner_->post(consistency, out);
  }
  bool decompose(csp::Parts& parts) const override { return inner_->decompose(parts); }

 private:
  csp::ConstraintPtr inner_;
};

/// The objective gets at most one variable.
csp::Term objective_as_written(const Problem::Objective& objective, csp::Model& model) {
  csp::Model flat = model;
  const csp::Term term = term_of(flat, objective.expression);
  if (flat.variable_count() == model.variable_count()) return term;
  const auto [min, max] = flat.domains()[term.var().index()];
  const csp::Var var = model.int_var(min + term.offset(), max + term.offset(), objective.text);
  model.add(std::make_shared<Unflattened>(to_constraint(objective.expression == var)),
            "the objective");
  return var;
}

}  // namespace

csp::Model Problem::model(Form form, bool with_objective) const {
  csp::Model result = declared;
  std::size_t line = 0;
  try {
    for (const Rule& rule : rules) {
      line = rule.line;
      for (const auto& constraint : rule.constraints) {
        result.add(form == Form::flat ? constraint : std::make_shared<Unflattened>(constraint),
                   rule.text);
      }
    }
    if (!objective || !with_objective) return result;
    line = objective->line;
    const csp::Term term = form == Form::flat ? term_of(result, objective->expression)
                                              : objective_as_written(*objective, result);
    objective->maximise ? result.maximise(term) : result.minimise(term);
  } catch (const csp::Error& error) {
    throw Error(file, line, error.what());
  }
  return result;
}

std::string Problem::written(const Variable& variable, csp::Value value) const {
  return variable.symbolic ? symbols[static_cast<std::size_t>(value - 1)] : std::to_string(value);
}

std::string Problem::written(const Variable& variable,
                             std::span<const csp::Interval> values) const {
  std::vector<std::string> parts;
  for (const auto [min, max] : values) {
    if (!variable.symbolic && max - min > 1) {
      parts.push_back(fmt::format("{}..{}", min, max));
      if (values.size() == 1) return parts[0];
      continue;
    }
    for (csp::Value value = min; value <= max; ++value) parts.push_back(written(variable, value));
  }
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

Problem read_problem(Lines& lines) {
  Problem problem{lines.name()};
  Tokens tokens(lines);
  Meaning meaning(problem);
  try {
    while (const auto statement = next_statement(tokens)) meaning.add(*statement);
    meaning.finish();
  } catch (const Fault& fault) {
    throw Error(
        fmt::format("{}:{}:{}: {}", lines.name(), fault.at.line, fault.at.column, fault.message));
  }
  if (problem.variables.empty())
    throw Error(lines.name() + ": declares no variable, as in: var x, y in 1..9");
  return problem;
}

}  // namespace ferz::text
