#include <algorithm>

#include "csp/model/structure.hpp"
#include "csp/parallel/count_job.hpp"
#include "csp/search/search.hpp"

namespace csp::detail {
namespace {

using Outcome = Solver::Outcome;

void copy_values(const Store& store, std::span<const Var> scope, std::vector<Value>& values) {
  for (const Var var : scope) values[var.index()] = store.value(var);
}

/// The components, with the objective's last, so that each of its solutions completes a whole one.
std::vector<std::vector<Var>> scopes_for(const Model& model, const Setup& setup) {
  if (setup.one_tree) return {model.variables()};
  auto scopes = components(model);
  if (const auto& objective = model.objective()) {
    std::stable_partition(scopes.begin(), scopes.end(), [&](const std::vector<Var>& scope) {
      return std::find(scope.begin(), scope.end(), objective->term.var()) == scope.end();
    });
  }
  return scopes;
}

/// Goes on from a solution of `scope` to better and better ones.
void branch_and_bound(const Model& model, Solver& solver, std::span<const Var> scope,
                      std::vector<Value>& values, bool first_only, const Improved& improved,
                      SolveResult& result) {
  const auto [term, maximise] = *model.objective();
  Value best = 0;
  // The range at the top holds the solutions still to come; the best one so far may beat them all.
  const auto bound = [&, maximise = maximise] {
    const Interval open = solver.objective_range();
    return maximise ? std::max(best, open.max) : std::min(best, open.min);
  };
  Outcome outcome = Outcome::solution;
  while (outcome == Outcome::solution) {
    copy_values(solver.store(), scope, values);
    result.solution = SolutionAccess::make(model.roster(), values);
    best = result.solution->value(term);
    if (improved) improved(*result.solution, bound());
    if (first_only || bound() == best) break;
    solver.demand(maximise ? atom(term, Relation::at_least, best + 1)
                           : atom(term, Relation::at_most, best - 1));
    outcome = solver.next();
  }
  result.bound = outcome == Outcome::exhausted ? best : bound();
  result.status = result.bound == best ? Status::optimal : Status::solved;
}

}  // namespace

SolveResult search_solve(const Model& model, const Setup& setup, const Stop& stop, bool first_only,
                         const Improved& improved) {
  const auto scopes = scopes_for(model, setup);
  Solver solver(model, setup, stop);
  std::vector<Value> values(model.variable_count());
  Outcome outcome = Outcome::solution;
  for (const auto& scope : scopes) {
    if (setup.one_tree) {
      solver.begin();
    } else {
      solver.begin(scope);
    }
    outcome = solver.next();
    if (outcome != Outcome::solution) break;
    copy_values(solver.store(), scope, values);
  }

  SolveResult result;
  if (outcome != Outcome::solution) {
    result.status = outcome == Outcome::exhausted ? Status::infeasible : Status::unknown;
  } else if (model.objective()) {
    branch_and_bound(model, solver, scopes.back(), values, first_only, improved, result);
  } else {
    result.status = Status::solved;
    result.solution = SolutionAccess::make(model.roster(), values);
  }
  result.stats = solver.stats();
  return result;
}

CountResult search_solutions(const Model& model, const Setup& setup, const Stop& stop,
                             const Sink& sink) {
  const auto vars = model.variables();
  Solver solver(model, setup, stop);
  solver.begin();
  std::vector<Value> values(vars.size());
  std::uint64_t found = 0;
  Outcome outcome = Outcome::solution;
  while ((outcome = solver.next()) == Outcome::solution) {
    copy_values(solver.store(), vars, values);
    ++found;
    if (!sink(values)) break;
  }
  return {count_status(outcome == Outcome::exhausted, found), found, solver.stats()};
}

}  // namespace csp::detail
