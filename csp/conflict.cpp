// Each rule is switched on by an assumption. One rule after another is left out; if the rest still
// clash, the proof names those that it needed (Marques-Silva and Lynce, 2011).

#include "csp/conflict.hpp"

#include <map>

#include "csp/constraints/logic.hpp"
#include "csp/detail/plan.hpp"
#include "csp/detail/presolve.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/model/detail/structure.hpp"
#include "csp/search/detail/solver.hpp"

namespace csp {

ConflictResult minimal_conflict(const Model& model, const std::vector<Rule>& rules,
                                const Options& options) {
  using Outcome = detail::Solver::Outcome;
  const Budget budget(options.limits);
  if (detail::has_empty_domain(model) || detail::has_cycle_of_differences(model, budget))
    return {.status = Status::infeasible, .minimal = true};
  Model switched = model;
  std::vector<Atom> suspects;
  const auto switches = switched.bool_vars(rules.size());
  for (const Rule& rule : rules) {
    suspects.push_back(switches[suspects.size()] == 1);
    for (const auto& constraint : rule.constraints) {
      for (const Var var : constraint ? constraint->variables() : std::vector<Var>()) {
        detail::registry_of(model).require(var);
      }
      switched.add(implies(suspects.back(), constraint), rule.name);
    }
  }
  const detail::Setup setup = detail::learning_setup(switched,
                                                     {.limits = options.limits,
                                                      .seed = options.seed,
                                                      .phases = options.phases,
                                                      .obedience = Obedience::at_first},
                                                     Goal::solve);
  detail::Solver solver(switched, setup, budget);
  solver.begin();

  ConflictResult result;
  solver.assume(suspects);
  Outcome outcome = solver.next();
  if (outcome == Outcome::solution) result.status = Status::solved;
  if (outcome == Outcome::exhausted) {
    result.status = Status::infeasible;
    suspects = solver.conflict();
    // A conflict keeps the order of the assumptions, and every one has all the needed rules.
    for (std::ptrdiff_t needed = 0; needed < std::ssize(suspects) && outcome != Outcome::stopped;) {
      auto others = suspects;
      others.erase(others.begin() + needed);
      solver.assume(std::move(others));
      outcome = solver.next();
      if (outcome == Outcome::exhausted) suspects = solver.conflict();
      if (outcome == Outcome::solution) ++needed;
    }
    result.minimal = outcome != Outcome::stopped;
    for (const Atom& suspect : suspects) {
      result.positions.push_back(suspect.var.index() - model.variable_count());
      result.names.push_back(rules[result.positions.back()].name);
    }
  }
  result.stats = solver.stats();
  result.stats.seconds = budget.seconds();
  return result;
}

ConflictResult named_conflict(const Model& model, const Options& options) {
  std::vector<Rule> rules;
  std::map<std::string_view, std::size_t> positions;
  const auto names = model.constraint_names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    const auto [entry, is_new] = positions.try_emplace(names[i], rules.size());
    if (is_new) rules.push_back({names[i]});
    rules[entry->second].constraints.push_back(model.constraints()[i]);
  }
  return minimal_conflict(detail::ModelAccess::without_named_constraints(model), rules, options);
}

}  // namespace csp
