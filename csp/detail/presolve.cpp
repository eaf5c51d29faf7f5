#include "csp/detail/presolve.hpp"

#include <algorithm>

#include "csp/constraints/logic.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp::detail {
namespace {

/// Beyond this size, setting the propagators up a second time would be felt.
constexpr std::uint64_t largest_presolved = 400'000;

/// The variables, and those of each constraint, counted until they are too many.
std::uint64_t presolve_size(const Model& model) {
  std::uint64_t size = model.variable_count() + model.constraints().size();
  for (const auto& constraint : model.constraints()) {
    if (size > largest_presolved) break;
    size += constraint->variables().size();
  }
  return size;
}

std::vector<SumBound> bounds_of_sum(const LibraryCall& call) {
  SumBound sum{.bound = call.bound()};
  Wide size = 0;
  for (const auto& [factor, var] : call.multiples()) {
    size += std::abs(factor);
    sum.multiples.push_back({factor, var});
  }
  if (size > Wide{1} << 62) return {};
  if (!call.is("sum_equal")) return {std::move(sum)};
  SumBound opposite{sum.multiples, -sum.bound};
  for (auto& multiple : opposite.multiples) multiple.factor = -multiple.factor;
  return {std::move(sum), std::move(opposite)};
}

std::vector<SumBound> bounds_of_extremum(const LibraryCall& call) {
  const auto& result = call.operand(1).term;
  std::vector<SumBound> bounds;
  for (const Operand& item : call.list(0)) {
    if (!item.term || !result) continue;
    bounds.push_back(call.is("maximum") ? SumBound::between(*item.term, *result)
                                        : SumBound::between(*result, *item.term));
  }
  return bounds;
}

}  // namespace

Presolved presolve(const Model& model, PresolveSteps steps, const Budget& budget) {
  const std::uint64_t size = presolve_size(model);
  if (size > largest_presolved || budget.stopped()) return {};
  Presolved result;
  if (const auto alike = steps.breaks_symmetry ? guess_interchange(model) : Interchange();
      !alike.values.empty()) {
    break_value_symmetry(result.model.emplace(model), alike);
  }
  if (!steps.probes) return result;

  // A step of the search is worth about 100 of this work, and a short run should stay short.
  constexpr std::uint64_t most_steps = 30'000;
  const std::uint64_t work =
      std::min(10'000 + 50 * size, 100 * std::min(budget.steps_left(), most_steps));
  const Probed probed = probe(result.model ? *result.model : model, work, budget);
  if (probed.refuted) return {.refuted = true};
  const bool changed =
      result.model || !probed.holes.empty() || !std::ranges::equal(probed.domains, model.domains());
  Model& copy = result.model ? *result.model : result.model.emplace(model);
  ModelAccess::domains(copy) = probed.domains;
  for (const Atom& hole : probed.holes) copy.add(hole);
  const bool merged = merge_exclusions(copy, probed.exclusions, 64 + size / 4, work, budget);
  if (!changed && !merged) result.model.reset();
  return result;
}

Wide SumBound::slack(std::span<const Interval> domains) const {
  Wide left = bound;
  for (const auto [factor, var] : multiples) {
    left -= Wide{factor} * (factor > 0 ? domains[var.index()].min : domains[var.index()].max);
  }
  return left;
}

std::vector<SumBound> sum_bounds_of(const LibraryCall& call, std::span<const Interval> domains) {
  if (call.is("sum_at_most") || call.is("sum_equal")) return bounds_of_sum(call);
  if (call.is("maximum") || call.is("minimum")) return bounds_of_extremum(call);
  if (call.is_conditional() && holds_throughout(call.atom(0), domains[call.atom(0).var.index()])) {
    return sum_bounds_of(LibraryCall(*call.inner(1)), domains);
  }
  std::vector<SumBound> bounds;
  for (std::size_t i = 0; call.is("all_of") && i < call.size(); ++i) {
    std::ranges::move(sum_bounds_of(LibraryCall(*call.inner(i)), domains),
                      std::back_inserter(bounds));
  }
  return bounds;
}

Model without_constraints(const Model& model, const std::vector<bool>& dropped) {
  Model rest;
  ModelAccess::registry(rest) = registry_of(model);
  ModelAccess::domains(rest).assign(model.domains().begin(), model.domains().end());
  for (std::size_t i = 0; i < dropped.size(); ++i) {
    if (!dropped[i]) rest.add(model.constraints()[i]);
  }
  if (const auto& objective = model.objective()) {
    objective->maximise ? rest.maximise(objective->term) : rest.minimise(objective->term);
  }
  for (const auto [var, value] : model.hints()) {
    if (model.domains()[var.index()].contains(value)) rest.hint(var, value);
  }
  return rest;
}

}  // namespace csp::detail
