#include "csp/detail/hints.hpp"

#include <algorithm>

#include "csp/detail/runner.hpp"
#include "csp/local/detail/landscape.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/search/detail/solver.hpp"

namespace csp::detail {
namespace {

/// By the definitions of the constraints, so it needs no step and no time of the budget.
std::optional<std::vector<Value>> hints_as_solution(const Request& request) {
  const auto domains = request.model.domains();
  const auto is_open = [](Interval domain) { return domain.size() > 1; };
  auto unhinted = std::ranges::count_if(domains, is_open);
  std::vector<Value> values(domains.size());
  std::ranges::transform(domains, values.begin(), &Interval::min);
  for (const auto [var, value] : request.plan.hints.values) {
    values[var.index()] = value;
    if (is_open(domains[var.index()])) --unhinted;
  }
  const auto holds = [&](const Atom& atom) { return atom.holds(values[atom.var.index()]); };
  const bool valid = unhinted == 0 && std::ranges::all_of(request.options.assumptions, holds) &&
                     satisfies(request.model, values);
  return valid ? std::optional(std::move(values)) : std::nullopt;
}

/// A learning search that assumes the hints. When some of them clash, it goes on without those.
class HintSearch {
 public:
  /// The model is the call's, with any costs as its objective.
  HintSearch(const Request& request, const Model& model, const Budget& budget)
      : request_(request),
        objective_(model.objective()),
        setup_(learning_setup(model,
                              {.seed = request.options.seed,
                               .phases = request.options.phases,
                               .obedience = Obedience::at_first},
                              Goal::solve)),
        solver_(model, setup_, budget),
        kept_(request.plan.hints.values) {}

  HintedSolution run() && {
    try {
      solver_.begin();
      assume_kept();
      for (bool more = true; more;) more = advance();
    } catch (const TooManyRecords&) {  // NOLINT(bugprone-empty-catch): other methods follow.
    }
    return {std::move(best_), solver_.stats()};
  }

 private:
  void assume_kept() {
    auto atoms = request_.options.assumptions;
    for (const auto [var, value] : kept_) atoms.push_back({var, Relation::equal, value});
    solver_.assume(std::move(atoms));
  }

  /// Returns whether there is more to do.
  bool advance() {
    const auto outcome = solver_.next();
    if (outcome == Solver::Outcome::exhausted) return !best_ && drop(solver_.conflict());
    if (outcome != Solver::Outcome::solution) return false;
    const Store& store = solver_.store();
    std::vector<Value> values(store.variable_count());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = store.value(store.variable(i));
    best_.emplace(values.begin(), values.begin() + std::ssize(request_.model.domains()));
    if (!objective_ || request_.options.first_valid) return false;
    const Var var = objective_->term.var();
    const auto no_better = objective_->maximise ? Relation::at_most : Relation::at_least;
    solver_.demand(!Atom{var, no_better, store.value(var)}, values);
    return true;
  }

  /// A wrong hint for the objective clashes with most others, so it goes alone. Returns whether the
  /// conflict has any hint.
  bool drop(std::span<const Atom> conflict) {
    std::vector<bool> blamed(request_.model.variable_count());
    for (const Atom& atom : conflict) blamed[atom.var.index()] = true;
    const auto& objective = request_.model.objective();
    const auto is_blamed = [&](Choice hint) -> bool { return blamed[hint.var.index()]; };
    const auto is_blamed_objective = [&](Choice hint) {
      return objective && is_blamed(hint) && hint.var.index() == objective->term.var().index();
    };
    if (std::erase_if(kept_, is_blamed_objective) == 0 && std::erase_if(kept_, is_blamed) == 0)
      return false;
    assume_kept();
    return true;
  }

  const Request& request_;
  const std::optional<Objective>& objective_;
  const Setup setup_;
  Solver solver_;
  std::vector<Choice> kept_;
  std::optional<std::vector<Value>> best_;
};

}  // namespace

std::vector<Choice> hints_in_force(const Model& model, std::span<const Choice> start) {
  if (model.hints().empty() && start.empty()) return {};
  std::vector<Choice> hints;
  std::vector<bool> seen(model.variable_count());
  for (const auto given : {start, model.hints()}) {
    for (auto i = given.size(); i-- > 0;) {
      const auto [var, value] = given[i];
      registry_of(model).require(var);
      const bool usable = !seen[var.index()] && model.domains()[var.index()].contains(value);
      if (usable) hints.push_back(given[i]);
      seen[var.index()] = true;
    }
  }
  std::ranges::reverse(hints);
  return hints;
}

HintedSolution solution_from_hints(const Request& request) {
  if (auto values = hints_as_solution(request)) return {std::move(values)};
  if (!request.plan.hints.searched || request.budget.stopped()) return {};
  const auto& total = request.plan.total;
  const auto lowered = total && !request.model.costs().empty()
                           ? std::optional(total->as_objective(max_value))
                           : std::nullopt;
  // One dive to a solution is free, so that no step limit loses a valid hint. Each clash costs a
  // node for every hint again.
  const std::uint64_t dive =
      request.model.variable_count() + request.options.assumptions.size() + 64;
  const std::uint64_t wanted = 2000 + 4 * dive + 32 * request.plan.hints.values.size();
  const Budget budget(request.budget, dive + std::min(wanted, request.budget.steps_left() / 2));
  HintedSolution found = HintSearch(request, lowered ? *lowered : request.model, budget).run();
  found.stats.nodes = std::max(found.stats.nodes.value_or(0), dive) - dive;
  found.stats.failures = std::min(found.stats.failures, found.stats.nodes);
  return found;
}

}  // namespace csp::detail
