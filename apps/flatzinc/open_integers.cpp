// An integer is *loose* if propagation cannot bound it within the engine's range. Take any
// solution, sort 0 and the loose values, and shrink each step above `scale` to `scale + 1`. That
// keeps their order, their small differences, and all values up to `scale`. If no constraint sees
// more than that, the result is a solution in the engine's range. If some do, the others form a
// relaxation, which a search can settle.

#include "apps/flatzinc/open_integers.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <string_view>
#include <utility>

#include "apps/flatzinc/bounds.hpp"
#include "apps/flatzinc/poster.hpp"

namespace ferz::flatzinc {
namespace {

/// Whether the call, which is not linear, sees only the order and differences of loose integers.
bool only_compares(const Call& call, const Bounds& bounds) {
  static const std::set<std::string_view> comparing{"set_in",
                                                    "int_max",
                                                    "int_min",
                                                    "array_int_maximum",
                                                    "array_int_minimum",
                                                    "ferz_lex_less",
                                                    "ferz_lex_at_most",
                                                    "ferz_count",
                                                    "ferz_value_precedence",
                                                    "array_var_int_element",
                                                    "fzn_all_different_int",
                                                    "ferz_cardinalities"};
  if (call.name.starts_with("ferz_disjunctive")) return bounds.fits(call.arguments[1]);
  if (call.name.starts_with("ferz_cumulative")) {
    return bounds.fits(call.arguments[1]) && bounds.fits(call.arguments[2]);
  }
  if (call.name == "ferz_no_overlap") {
    return bounds.fits(call.arguments[2]) && bounds.fits(call.arguments[3]);
  }
  return comparing.contains(split_name(call.name).first);
}

/// A scale at which shrinking cannot change whether the call holds, or else infinity.
Wide scale_of(const Call& call, const Bounds& bounds) {
  const auto items = items_of(call.arguments);
  if (std::all_of(items.begin(), items.end(), [&](const Expr& e) { return bounds.fits(e); })) {
    return 0;
  }
  Wide scale = 0;
  const auto sum = sum_of(call);
  if (!sum) {
    for (const Expr& item : items) scale += bounds.fits(item) ? bounds.magnitude(item) : 0;
    return only_compares(call, bounds) ? scale : Bounds::infinity;
  }
  std::vector<csp::Value> loose;
  for (const auto& [factor, item] : sum->multiples) {
    if (!bounds.fits(item)) {
      loose.push_back(factor);
    } else if (scale < Bounds::infinity) {
      scale += Wide{std::abs(factor)} * bounds.magnitude(item);
    }
  }
  const bool compares = loose.size() < 2 || (loose.size() == 2 && loose[0] == -loose[1]);
  return compares ? scale : Bounds::infinity;
}

/// A program with bounds on all variables, that has the shrunken form of each solution.
struct Relaxation {
  Program program;
  std::vector<Expr> loose;
  csp::Value scale = 0;
};

Relaxation relax(const Program& program, const Bounds& bounds) {
  Relaxation relaxed{{.file = program.file, .variables = program.variables}};
  for (Expr expr{Expr::Kind::variable}; expr.value < std::ssize(program.variables); ++expr.value) {
    if (!bounds.fits(expr)) relaxed.loose.push_back(expr);
  }
  const csp::Value count = std::max<csp::Value>(std::ssize(relaxed.loose), 1);
  for (const Call& call : program.constraints) {
    const Wide scale = scale_of(call, bounds);
    if (scale >= csp::max_value / count) continue;
    relaxed.scale = std::max(relaxed.scale, static_cast<csp::Value>(scale));
    relaxed.program.constraints.push_back(call);
  }
  const csp::Value reach = count * (relaxed.scale + 1);
  for (Expr expr{Expr::Kind::variable}; Variable & variable : relaxed.program.variables) {
    const auto range = bounds.fits(expr) ? bounds.of(expr) : csp::Interval{-reach, reach};
    if (variable.open()) variable.domain = compound(Expr::Kind::set, {.ranges = {range}}).parts;
    ++expr.value;
  }
  return relaxed;
}

/// Takes the search, and the size of the model, out of `steps`.
csp::SolveResult solve_within(const csp::Model& model, std::uint64_t& steps) {
  if (steps == 0) return {};
  auto result = csp::solve(model, {.threads = 1, .limits = {.steps = steps}});
  steps -= std::min(steps, result.stats.steps() + model.constraints().size() + 1);
  return result;
}

/// The loose integers that stay within the scale in every solution of the relaxation, which is all
/// of them if it has none. Nothing if the steps run out.
std::optional<std::vector<Expr>> staying_small(const Relaxation& relaxed, std::uint64_t& steps) {
  csp::Model model;
  Variables variables(relaxed.program, model);
  post_constraints(relaxed.program, variables, model);
  std::vector<Expr> small = relaxed.loose;
  while (!small.empty()) {
    std::vector<csp::Atom> large;
    for (const Expr& expr : small) {
      const csp::Term term = variables.term(expr);
      large.insert(large.end(), {(term < -relaxed.scale), (term > relaxed.scale)});
    }
    // Each such clause implies the one before it.
    model.add(csp::any_of(std::move(large)));
    const auto result = solve_within(model, steps);
    if (result.status == csp::Status::infeasible) break;
    if (!result.solution) return std::nullopt;
    std::erase_if(small, [&](const Expr& expr) {
      return std::abs(result.solution->value(variables.term(expr))) > relaxed.scale;
    });
  }
  return small;
}

/// Whether each solution has one in the engine's range that agrees with it on `shown`.
bool range_suffices(const Program& program, const std::vector<Expr>& shown, std::uint64_t steps) {
  Bounds bounds(program);
  while (bounds.propagate()) {
    const Relaxation relaxed = relax(program, bounds);
    if (relaxed.program.constraints.size() == program.constraints.size() &&
        std::all_of(shown.begin(), shown.end(), [&](const Expr& e) { return bounds.fits(e); })) {
      return true;
    }
    const auto small = steps > 0 ? staying_small(relaxed, steps) : std::nullopt;
    if (!small || small->empty()) return false;
    for (const Expr& expr : *small) bounds.narrow(expr, -relaxed.scale, relaxed.scale);
  }
  return true;
}

}  // namespace

OpenIntegers::OpenIntegers(Program&& program, Variables& variables) {
  for (const Call& call : program.constraints) {
    const auto sum = sum_of(call);
    if (!sum || !sum->reified) continue;
    for (const auto& [factor, item] : sum->multiples) {
      if (item.kind == Expr::Kind::variable) operands_.emplace(item.value, variables.operand(item));
    }
  }
  program_ = std::move(program);
}

bool OpenIntegers::hide_no_solution(std::uint64_t steps) const {
  return range_suffices(program_, {}, steps);
}

bool OpenIntegers::hide_none_better(csp::Value bound, std::uint64_t steps) const {
  Program better = program_;
  better.constraints.push_back(
      {better.maximise ? "int_gt" : "int_lt", {*better.objective, {Expr::Kind::integer, bound}}});
  return range_suffices(better, {}, steps);
}

bool OpenIntegers::hide_no_output(std::uint64_t steps) const {
  std::vector<Expr> shown;
  for (const Shown& output : program_.outputs) {
    shown.insert(shown.end(), output.items.begin(), output.items.end());
  }
  for (csp::Value i = 0; const Variable& variable : program_.variables) {
    const Expr expr{Expr::Kind::variable, i++};
    if (program_.outputs.empty() && !variable.introduced) shown.push_back(expr);
  }
  return range_suffices(program_, shown, steps);
}

/// It searches for the ray's direction. Only open integers in linear comparisons may move.
bool OpenIntegers::improve_for_ever(const csp::Solution& solution, std::uint64_t steps) const {
  constexpr csp::Value steepest = csp::Value{1} << 20;
  csp::Model model;
  std::unordered_map<csp::Value, csp::Var> slopes;
  const auto slope = [&](const Expr& expr) -> csp::Linear {
    if (!is_open(program_, expr)) return 0;
    if (!slopes.contains(expr.value)) slopes[expr.value] = model.int_var(-steepest, steepest);
    return slopes[expr.value];
  };
  const auto value = [&](const Expr& expr) {
    if (expr.kind != Expr::Kind::variable) return expr.value;
    const auto& [term, number] = operands_.at(expr.value);
    return term ? solution.value(*term) : number;
  };
  model.add((program_.maximise ? 1 : -1) * slope(*program_.objective) >= 1);
  for (const Call& call : program_.constraints) {
    const auto sum = sum_of(call);
    if (!sum) {
      for (const Expr& item : items_of(call.arguments)) {
        if (is_open(program_, item)) model.add(slope(item) == 0);
      }
      continue;
    }
    csp::Linear change;
    Wide start = 0;
    for (const auto& [factor, item] : sum->multiples) {
      change += factor * slope(item);
      if (sum->reified) start += Wide{factor} * value(item);
    }
    // A not-equal rules out at most one point of a ray. A reified sum keeps to its side of 0.
    if (change.multiples().empty() ||
        (!sum->reified && sum->relation == csp::Relation::not_equal)) {
      continue;
    }
    if (start <= 0) model.add(change <= 0);
    if (start > 0 || (start == 0 && sum->relation != csp::Relation::at_most))
      model.add(change >= 0);
  }
  return solve_within(model, steps).solution.has_value();
}

}  // namespace ferz::flatzinc
