#include "csp/detail/presolve.hpp"

#include <algorithm>

#include "csp/constraints/logic.hpp"
#include "csp/model/detail/access.hpp"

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

/// Null unless the call has such an argument there. Users' calls may have any.
template <typename Kind>
const Kind* argument_at(const csp::Call& call, std::size_t position) {
  return position < call.arguments.size() ? std::get_if<Kind>(&call.arguments[position]) : nullptr;
}

std::vector<SumBound> bounds_of_sum(const csp::Call& call) {
  const auto* factors = argument_at<std::vector<Operand>>(call, 0);
  const auto* items = argument_at<std::vector<Operand>>(call, 1);
  const auto* bound = argument_at<Operand>(call, 2);
  if (!factors || !items || !bound || bound->term || factors->size() != items->size()) return {};
  SumBound sum{.bound = bound->number};
  Wide size = 0;
  for (std::size_t i = 0; i < items->size(); ++i) {
    const Value factor = (*factors)[i].number;
    const auto& [term, number] = (*items)[i];
    size += std::abs(factor);
    if ((*factors)[i].term || size > Wide{1} << 62) return {};
    sum.bound -= Wide{factor} * (term ? term->offset() : number);
    if (term && factor != 0) sum.multiples.push_back({factor, term->var()});
  }
  if (call.name != "sum_equal") return {std::move(sum)};
  SumBound opposite{sum.multiples, -sum.bound};
  for (auto& multiple : opposite.multiples) multiple.factor = -multiple.factor;
  return {std::move(sum), std::move(opposite)};
}

std::vector<SumBound> bounds_of_extremum(const csp::Call& call) {
  const auto* items = argument_at<std::vector<Operand>>(call, 0);
  const auto* result = argument_at<Operand>(call, 1);
  if (!items || !result || !result->term) return {};
  std::vector<SumBound> bounds;
  for (const Operand& item : *items) {
    if (!item.term) continue;
    bounds.push_back(call.name == "maximum" ? SumBound::between(*item.term, *result->term)
                                            : SumBound::between(*result->term, *item.term));
  }
  return bounds;
}

bool holds_throughout(const Atom& atom, Interval domain) {
  if (atom.relation == Relation::not_equal) return !domain.contains(atom.value);
  return atom.holds(domain.min) && atom.holds(domain.max);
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

std::vector<SumBound> sum_bounds_of(const csp::Call& call, std::span<const Interval> domains) {
  if (call.name == "sum_at_most" || call.name == "sum_equal") return bounds_of_sum(call);
  if (call.name == "maximum" || call.name == "minimum") return bounds_of_extremum(call);
  if (call.name == "implies" || call.name == "iff") {
    const auto* condition = argument_at<Atom>(call, 0);
    if (!condition || !holds_throughout(*condition, domains[condition->var.index()])) return {};
  } else if (call.name != "all_of") {
    return {};
  }
  std::vector<SumBound> bounds;
  for (const auto& argument : call.arguments) {
    const auto* inner = std::get_if<ConstraintPtr>(&argument);
    if (!inner || !*inner) continue;
    std::ranges::move(sum_bounds_of((*inner)->as_call(), domains), std::back_inserter(bounds));
  }
  return bounds;
}

Model without_constraints(const Model& model, const std::vector<bool>& dropped) {
  Model rest;
  const_cast<VarRegistry&>(registry_of(rest)) = registry_of(model);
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
