#include "apps/flatzinc/variables.hpp"

#include "apps/flatzinc/ranges.hpp"

namespace ferz::flatzinc {
namespace {

/// So that a path of offsets through 2^24 variables stays within a value. Larger ones are rare.
constexpr csp::Value greatest_offset = csp::Value{1} << 32;

bool is_single(const Ranges& ranges) { return ranges.size() == 1 && ranges[0].size() == 1; }

csp::Value number_of(const Expr& expr) {
  if (expr.kind == Expr::Kind::real) throw csp::Error("floats are not supported");
  if (expr.kind != Expr::Kind::integer && expr.kind != Expr::Kind::boolean) {
    throw csp::Error("expected a number or a variable");
  }
  return expr.value;
}

}  // namespace

Variables::Variables(const Program& program, csp::Model& model) : program_(program), model_(model) {
  classes_.reserve(program.variables.size());
  for (const Variable& variable : program.variables) {
    Ranges domain{variable.boolean ? csp::Interval{0, 1}
                                   : csp::Interval{-csp::max_value, csp::max_value}};
    if (variable.domain) domain = variable.domain->ranges;
    classes_.push_back({classes_.size(), 0, std::move(domain), variable.boolean});
  }
}

std::pair<Variables::Class&, csp::Value> Variables::find(const Expr& expr) {
  csp::Value offset = 0;
  auto at = static_cast<std::size_t>(expr.value);
  for (; classes_[at].parent != at; at = classes_[at].parent) {
    Class& member = classes_[at];
    member.offset += classes_[member.parent].offset;
    member.parent = classes_[member.parent].parent;
    offset += member.offset;
  }
  return {classes_[at], offset};
}

csp::Var Variables::keep(std::size_t variable, const std::string& name) {
  classes_[variable].kept = true;
  return variable_of(classes_[variable], name);
}

void Variables::restrict(const Expr& expr, const Ranges& ranges) {
  if (expr.kind != Expr::Kind::variable) {
    const csp::Value value = number_of(expr);
    if (intersection({{value, value}}, ranges).empty()) model_.add(csp::any_of({}));
    return;
  }
  const auto [group, offset] = find(expr);
  if (group.kept) return model_.add(csp::within(*group.var, ranges));
  group.domain = intersection(group.domain, ranges, -offset);
}

bool Variables::unite(const Expr& left, const Expr& right, csp::Value offset) {
  const auto is_kept = [&](const Expr& e) {
    return e.kind == Expr::Kind::variable && find(e).first.kept;
  };
  if (std::abs(offset) > greatest_offset || is_kept(left) || is_kept(right)) return false;
  if (left.kind != Expr::Kind::variable || right.kind != Expr::Kind::variable) {
    const bool left_is_open = left.kind == Expr::Kind::variable;
    const csp::Value value = left_is_open ? number_of(right) + offset : number_of(left) - offset;
    restrict(left_is_open ? left : right, {{value, value}});
    return true;
  }
  const auto [a, a_offset] = find(left);
  const auto [b, b_offset] = find(right);
  const csp::Value a_minus_b = b_offset + offset - a_offset;
  if (&a == &b) return a_minus_b == 0;
  Class& first = &a < &b ? a : b;
  Class& second = &a < &b ? b : a;
  second.parent = first.parent;
  second.offset = &second == &a ? a_minus_b : -a_minus_b;
  first.domain = intersection(first.domain, std::exchange(second.domain, {}), -second.offset);
  first.boolean = first.boolean || second.boolean;
  return true;
}

void Variables::create() {
  for (std::size_t i = 0; i < classes_.size(); ++i) {
    Class& group = classes_[i];
    if (group.parent != i || is_single(group.domain)) continue;
    if (!group.boolean || group.domain.empty()) variable_of(group);
  }
}

csp::Var Variables::variable_of(Class& group, const std::string& name) {
  if (group.var) return *group.var;
  const Ranges& domain = group.domain;
  if (domain.empty()) return *(group.var = model_.int_var(1, 0, name));
  const csp::Var var = model_.int_var(domain.front().min, domain.back().max, name);
  if (domain.size() > 1) model_.add(csp::within(var, domain));
  if (group.atom) model_.add(csp::iff(var == domain.back().max, *group.atom));
  return *(group.var = var);
}

bool Variables::is_unused(const Expr& expr) {
  if (expr.kind != Expr::Kind::variable || constant(expr)) return false;
  const Class& group = find(expr).first;
  return program_.variables[static_cast<std::size_t>(expr.value)].boolean && !group.var &&
         !group.atom;
}

void Variables::define(const Expr& boolean, const csp::Atom& atom) {
  find(boolean).first.atom = atom;
}

std::optional<csp::Value> Variables::constant(const Expr& expr) {
  if (expr.kind != Expr::Kind::variable) return number_of(expr);
  const auto [group, offset] = find(expr);
  if (!is_single(group.domain) || group.kept) return {};
  return group.domain[0].min + offset;
}

csp::Term Variables::term(const Expr& expr) {
  if (const auto value = constant(expr)) {
    if (!zero_) zero_ = model_.int_var(0, 0, model_.variable_names().empty() ? "" : "zero");
    return *zero_ + *value;
  }
  const auto [group, offset] = find(expr);
  return variable_of(group) + offset;
}

csp::Operand Variables::operand(const Expr& expr) {
  const auto value = constant(expr);
  return value ? csp::Operand(*value) : csp::Operand(term(expr));
}

csp::Linear Variables::linear(const Expr& expr) {
  const auto value = constant(expr);
  return value ? csp::Linear(*value) : csp::Linear(term(expr));
}

csp::Atom Variables::truth(bool value) { return term({}) == (value ? 0 : 1); }

csp::Atom Variables::atom(const Expr& boolean) {
  if (boolean.kind == Expr::Kind::variable
          ? !program_.variables[static_cast<std::size_t>(boolean.value)].boolean
          : boolean.kind != Expr::Kind::boolean) {
    throw csp::Error("expected a Boolean");
  }
  if (const auto value = constant(boolean)) return truth(*value == 1);
  const Class& group = find(boolean).first;
  return group.atom ? *group.atom : term(boolean) >= 1;
}

void Variables::hint(const Expr& variable, csp::Value value) {
  if (constant(variable)) return;
  const auto [group, offset] = find(variable);
  if (group.var) return model_.hint(*group.var + offset, value);
  if (!group.atom) return;
  // A Boolean that is an atom gives a hint if only one value bears it out.
  const csp::Atom said = value - offset == group.domain.back().max ? *group.atom : !*group.atom;
  const auto [min, max] = model_.domains()[said.var.index()];
  if (said.relation == csp::Relation::equal) {
    if (min <= said.value && said.value <= max) model_.hint(said.var, said.value);
  } else if (max - min == 1 && said.holds(min) != said.holds(max)) {
    model_.hint(said.var, said.holds(min) ? min : max);
  }
}

Ranges Variables::domain(const Expr& expr) {
  if (const auto value = constant(expr)) return {{*value, *value}};
  const auto [group, offset] = find(expr);
  return intersection({{-csp::max_value, csp::max_value}}, group.domain, offset);
}

}  // namespace ferz::flatzinc
