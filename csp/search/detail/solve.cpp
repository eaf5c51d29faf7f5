#include <algorithm>

#include "csp/model/detail/structure.hpp"
#include "csp/parallel/detail/count_job.hpp"
#include "csp/search/detail/search.hpp"

namespace csp::detail {
namespace {

using Outcome = Solver::Outcome;

constexpr std::uint64_t nodes_per_dive = 400;

void copy_values(const Store& store, std::span<const Var> scope, std::vector<Value>& values) {
  for (const Var var : scope) values[var.index()] = store.value(var);
}

/// The components from last to first. The objective's is searched last, so that each of its
/// solutions completes a whole one.
std::vector<std::vector<Var>> scopes_for(const Model& model, const Setup& setup) {
  if (setup.one_tree) return {model.variables()};
  auto scopes = components(model);
  if (const auto& objective = model.objective()) {
    std::stable_partition(scopes.begin(), scopes.end(), [&](const std::vector<Var>& scope) {
      return std::find(scope.begin(), scope.end(), objective->term.var()) == scope.end();
    });
  }
  std::ranges::reverse(scopes);
  return scopes;
}

Cost cost_in(const Model& model, const Store& store, const Incumbent& incumbent) {
  const auto& objective = model.objective();
  return objective ? incumbent.cost_of(store.value(objective->term)) : 0;
}

}  // namespace

Atom costs_at_most(const Model& model, const Incumbent& incumbent, Cost cost) {
  const auto [term, maximise] = model.objective().value();
  return atom(term, maximise ? Relation::at_least : Relation::at_most,
              incumbent.objective_of(cost));
}

void offer_solution(const Model& model, const Store& store, Incumbent& incumbent) {
  std::vector<Value> values(model.variable_count());
  copy_values(store, model.variables(), values);
  incumbent.offer(std::move(values), cost_in(model, store, incumbent));
}

Pursuit::Pursuit(const Model& model, const Setup& setup, const Budget& budget, Incumbent& incumbent)
    : model_(model),
      setup_(setup),
      incumbent_(incumbent),
      scopes_(scopes_for(model, setup)),
      solver_(model, setup, budget),
      values_(model.variable_count()) {
  begin_scope();
}

void Pursuit::begin_scope() {
  if (setup_.one_tree) {
    solver_.begin();
  } else {
    solver_.begin(scopes_.back());
  }
}

bool Pursuit::advance(std::uint64_t nodes) {
  if (incumbent_.settled()) return false;
  const auto& objective = model_.objective();
  const bool last = scopes_.size() == 1;
  // A new demand restarts the search, and a dive by a relaxation is too dear to give up that often.
  const bool diving = solver_.guide() != nullptr && solver_.tree().nodes() < dive_end_;
  if (last && objective && incumbent_.cost() < to_beat_ && !diving) {
    dive_end_ = solver_.tree().nodes() + nodes_per_dive;
    std::vector<Value> best;
    to_beat_ = incumbent_.best(best);
    solver_.demand(costs_at_most(model_, incumbent_, to_beat_ - 1), best);
  }
  const Outcome outcome = solver_.next(nodes);
  if (outcome == Outcome::exhausted) {
    incumbent_.close(solver_.conflict());
    return false;
  }
  if (const auto range = solver_.tree().objective_range(); range && last) {
    incumbent_.raise_bound(incumbent_.cost_of(objective->maximise ? range->max : range->min));
  }
  if (outcome != Outcome::solution) return outcome == Outcome::paused;
  dive_end_ = 0;
  copy_values(solver_.store(), scopes_.back(), values_);
  if (last) {
    incumbent_.offer(values_, cost_in(model_, solver_.store(), incumbent_));
  } else {
    scopes_.pop_back();
    begin_scope();
  }
  return true;
}

CountResult search_solutions(const Model& model, const Setup& setup, const Budget& budget,
                             const Sink& sink) {
  const auto vars = model.variables();
  Solver solver(model, setup, budget);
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
