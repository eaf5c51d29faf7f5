#include "apps/flatzinc/program.hpp"

#include <algorithm>

#include "apps/flatzinc/readers.hpp"

namespace ferz::flatzinc {

Expr compound(Expr::Kind kind, Compound parts) {
  return {kind, 0, std::make_shared<const Compound>(std::move(parts))};
}

const Expr* find_annotation(const std::vector<Expr>& annotations, std::string_view name) {
  const auto found = std::find_if(annotations.begin(), annotations.end(), [&](const Expr& e) {
    return e.kind == Expr::Kind::call && e.parts->name == name;
  });
  return found == annotations.end() ? nullptr : &*found;
}

bool says_introduced(const std::vector<Expr>& annotations) {
  return find_annotation(annotations, "var_is_introduced") != nullptr ||
         find_annotation(annotations, "is_defined_var") != nullptr;
}

void Call::annotate(const std::vector<Expr>& annotations) {
  const auto has = [&](std::string_view note) {
    return find_annotation(annotations, note) != nullptr;
  };
  wants_domain = has("domain") || has("domain_propagation");
  wants_bounds = has("bounds") || has("bounds_propagation");
}

std::pair<std::string_view, Form> split_name(std::string_view name) {
  if (!name.ends_with("_reif") && !name.ends_with("_imp")) return {name, Form::plain};
  return {name.substr(0, name.rfind('_')), name.ends_with("_reif") ? Form::reified : Form::implied};
}

void Program::note_name(const std::string& name, const Expr& variable) {
  if (variable.kind == Expr::Kind::variable && !name.starts_with("X_INTRODUCED_") &&
      !variables[static_cast<std::size_t>(variable.value)].introduced) {
    own_names.emplace_back(name, variable);
  }
}

std::optional<bool> Program::is_boolean(const Expr& expr) const {
  if (expr.kind == Expr::Kind::variable) {
    return variables[static_cast<std::size_t>(expr.value)].boolean;
  }
  if (expr.kind != Expr::Kind::integer && expr.kind != Expr::Kind::boolean) return {};
  return expr.kind == Expr::Kind::boolean;
}

Program read_program(std::istream& input, const std::string& file) {
  Tokens tokens(input, file);
  return tokens.spelling() == "{" ? read_json(tokens) : read_text(tokens);
}

}  // namespace ferz::flatzinc
