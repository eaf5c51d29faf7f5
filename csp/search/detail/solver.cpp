#include "csp/search/detail/solver.hpp"

#include <algorithm>
#include <utility>

namespace csp::detail {

Solver::Outcome Solver::next(std::uint64_t nodes) {
  const auto pause = tree_.nodes() + std::min(nodes, UINT64_MAX - tree_.nodes());
  // A stop also ends propagation as a failure does, so it is asked about before each step.
  while (!budget_.stopped()) {
    if (restart_due()) {
      if (out_of_nodes()) break;
      restart();
    } else if (state_ != State::alive) {
      if (tree_.decisions().empty()) return exhaust();
      if (setup_.two_way() && out_of_nodes()) break;
      const auto alive = look_back_.go_back(state_ == State::solved);
      if (!alive) return exhaust();
      arrive(*alive);
    } else if (tree_.nodes() >= pause) {
      return Outcome::paused;
    } else if (const auto decision = choose()) {
      if (brancher_.denied()) return exhaust();
      if (out_of_nodes()) break;
      arrive(tree_.descend(*decision));
    } else {
      state_ = State::solved;
      tree_.reporter().solution();
      return Outcome::solution;
    }
  }
  return Outcome::stopped;
}

std::optional<Atom> Solver::choose() {
  const auto decision = brancher_.choose(tree_.space(), restarts_.count());
  return decision ? std::optional(tree_.representative(*decision)) : std::nullopt;
}

bool Solver::restart_due() const {
  const bool due = restarts_.due(tree_.failures());
  if (tree_.is_incomplete()) return state_ != State::alive && tree_.decisions().empty();
  // Without learning, a restart takes the place of a backtrack. But refuting a first decision is
  // progress that outlasts restarts, so that is never skipped.
  if (!clauses_) return due && state_ != State::alive && tree_.decisions().size() > 1;
  // With learning, a failure is first learnt from, and a solution first refuted or demanded away.
  if (state_ == State::alive) return due || brancher_.run_is_over();
  return state_ == State::solved && restarts_.requested();
}

void Solver::restart() {
  arrive(setup_.starts_over() ? tree_.start_over() : look_back_.go_to_top());
  if (state_ == State::failed || setup_.limits_discrepancies()) return;
  restarts_.begin_run(tree_.failures(), brancher_.begin_run(tree_.space(), tree_.failures()));
}

Solver::Outcome Solver::exhaust() {
  tree_.reporter().exhausted();
  return Outcome::exhausted;
}

Solver::Solver(const Model& model, const Setup& setup, const Budget& budget)
    : setup_(setup),
      budget_(budget),
      node_limit_(budget.steps_left()),
      variables_(model.variables()),
      clauses_(setup.learns() ? std::make_unique<ClauseBase>(model) : nullptr),
      brancher_(model, setup, clauses_.get()),
      tree_(model, setup, brancher_, clauses_.get(), budget),
      look_back_(setup, tree_, clauses_.get()),
      restarts_(setup.restarts || setup.learns()) {}

void Solver::begin() {
  arrive(tree_.root_alive() && (!setup_.starts_over() || tree_.start_over()));
  brancher_.begin(store(), variables_);
  if (!clauses_ || !tree_.root_alive()) return;
  restarts_.begin_run(0, brancher_.begin_run(tree_.space(), 0));
}

bool Solver::begin(std::span<const Var> scope, std::span<const Step> path) {
  if (!tree_.root_alive()) return false;
  tree_.begin_afresh();
  arrive(std::ranges::all_of(path, [&](const Step& step) { return tree_.follow(step); }));
  brancher_.begin(store(), scope);
  return state_ == State::alive;
}

Solver::Outcome Solver::try_branches(std::vector<Branch>& alive) {
  alive.clear();
  auto decision = choose();
  if (!decision) return Outcome::solution;
  const auto keep = [&](bool taken) {
    long double assignments = 1;
    for (const Var var : brancher_.scope())
      assignments *= static_cast<std::int64_t>(store().size(var));
    alive.push_back({{*decision, taken}, assignments});
  };
  tree_.push_top();
  while (decision && !out_of_nodes() && !budget_.stopped()) {
    if (tree_.descend(*decision)) keep(true);
    const bool refuted = tree_.ascend(tree_.top() + 1);
    if (refuted && setup_.two_way()) keep(false);
    decision = refuted && !setup_.two_way() ? choose() : std::nullopt;
  }
  tree_.drop_top();
  return decision || budget_.stopped() ? Outcome::stopped : Outcome::exhausted;
}

void Solver::demand(const Atom& atom, std::span<const Value> best) {
  brancher_.follow(best);
  tree_.demand(atom);
  restarts_.request();
}

void Solver::assume(std::vector<Atom> assumptions) {
  if (state_ != State::failed) tree_.undo_to(tree_.top());
  brancher_.assume(tree_.space(), std::move(assumptions));
  restarts_.request();
}

std::vector<Atom> Solver::conflict() {
  return brancher_.denied() ? look_back_.assumptions_behind(*brancher_.denied()) : setup_.premises;
}

}  // namespace csp::detail
