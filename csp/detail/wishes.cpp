// Wishes as a linear objective, which bounds, learning and violation search can reason about.

#include "csp/detail/wishes.hpp"

#include <algorithm>

#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/core/detail/library_call.hpp"
#include "csp/local/detail/violation_search.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp::detail {
namespace {

/// The comparison that a constraint was made from, as far as it still tells.
std::optional<Comparison> comparison_behind(const Constraint& constraint, const LibraryCall& call) {
  if (const auto* nested = dynamic_cast<const NestedComparison*>(&constraint)) {
    return nested->is_conditional() ? std::nullopt : std::optional(nested->comparison());
  }
  if (call.is_sum()) {
    Linear difference(-call.bound());
    for (const auto& [factor, var] : call.multiples()) difference += factor * Linear(var);
    return Comparison(std::move(difference), call.is("sum_equal")     ? Relation::equal
                                             : call.is("sum_at_most") ? Relation::at_most
                                                                      : Relation::not_equal);
  }
  struct Pair final : Parts {
    void atom(const Atom& /*atom*/) override { ++parts; }
    void at_most(std::span<const Var> /*vars*/, Term /*limit*/) override { ++parts; }
    void all_different(std::span<const Term> terms) override {
      ++parts;
      if (terms.size() == 2) found = Linear(terms[0]) != Linear(terms[1]);
    }
    int parts = 0;
    std::optional<Comparison> found;
  } pair;
  return constraint.decompose(pair) && pair.parts == 1 ? pair.found : std::nullopt;
}

/// An atom that holds just when the constraint does. A statement gets one that prunes both ways.
Atom reified(Model& model, const ConstraintPtr& constraint) {
  const LibraryCall call(*constraint);
  if (const auto comparison = comparison_behind(*constraint, call)) {
    return truth_of(model, *comparison) == 1;
  }
  std::optional<std::vector<Atom>> clause;
  if (call.is("any_of")) clause = call.atoms(0);
  if (call.is("implies")) {
    clause = {!call.atom(0), reified(model, call.inner(1))};
  }
  if (clause && clause->size() == 1) return clause->front();
  const Atom kept = model.bool_var() == 1;
  model.add(clause ? iff_any(kept, std::move(*clause)) : iff(kept, constraint));
  return kept;
}

/// An observer is promised the model's own search, and only local search has a patience.
bool options_allow_penalties(const Model& model, const Options& options,
                             const LocalOptions& local) {
  if (options.method == Method::local) return ViolationSearch::suits(model);
  return options.method != Method::packed && options.observer == nullptr && !local.patience;
}

}  // namespace

std::optional<Model> with_penalties(const Model& model, const Options& options,
                                    const LocalOptions& local) {
  const auto is_wish = [](const CostTermPtr& term) { return wish_of(*term).has_value(); };
  if (model.costs().empty() || model.grid() || !std::ranges::all_of(model.costs(), is_wish) ||
      has_empty_domain(model) || !options_allow_penalties(model, options, local)) {
    return std::nullopt;
  }
  Model restated = model;
  ModelAccess::forget_costs(restated);
  try {
    Linear penalties;
    for (const CostTermPtr& term : model.costs()) {
      const auto [constraint, weight] = *wish_of(*term);
      if (weight > 0) penalties += weight * Linear(!reified(restated, constraint));
    }
    const auto& goal = model.objective();
    if (goal && goal->maximise) {
      restated.maximise(goal->term - penalties);
    } else {
      restated.minimise(goal ? goal->term + penalties : penalties);
    }
  } catch (const Error&) {
    // Some value may exceed what a variable holds. As cost terms, the wishes need none for it.
    return std::nullopt;
  }
  return restated;
}

SolveResult solve_with_penalties(const Model& model, const Model& restated, Options options,
                                 const LocalOptions& local, const Budget& budget) {
  const auto own_part = [&](const Solution& solution) {
    const auto values = solution.values().first(model.variable_count());
    return SolutionAccess::make(registry_of(model), {values.begin(), values.end()});
  };
  if (options.on_improvement) {
    options.on_improvement = [&, hear = options.on_improvement](const Solution& solution,
                                                                Value bound) {
      hear(own_part(solution), bound);
    };
  }
  options.limits = budget.left();
  SolveResult result = solve(restated, options, local);
  result.stats.seconds = budget.seconds();
  if (result.solution) result.solution = own_part(*result.solution);
  return result;
}

}  // namespace csp::detail
