// Picks a kernel.

#include "csp/packed/packed.hpp"

#include <algorithm>
#include <numeric>

#include "csp/packed/assignments.hpp"
#include "csp/packed/frontier.hpp"
#include "csp/packed/split_join.hpp"

namespace csp::detail {
namespace {

/// The frontier kernel takes variables in order and never looks ahead. That loses to search when
/// many constraints are open at once, or when a late variable has few values for the early ones to
/// take away.
bool frontier_is_promising(const Masks& masks, const Windows& windows) {
  constexpr std::size_t most_registers = 8;
  int widest = 0;
  for (std::uint32_t var = 0; var < masks.size(); ++var) {
    const int size = std::popcount(masks.domain(var));
    if (2 * size < widest) return false;
    widest = std::max(widest, size);
  }
  return windows.registers <= most_registers;
}

Fit<Windows> plan_frontier(const Masks& masks, Kernels kernels) {
  auto windows = Windows::plan(masks);
  const auto* planned = std::get_if<Windows>(&windows);
  if (planned != nullptr && kernels == Kernels::promising &&
      !frontier_is_promising(masks, *planned)) {
    return Misfit{"the search method suits it better"};
  }
  return windows;
}

/// Split and join pays for every share of every key, however few assignments there are.
bool split_join_is_promising(const Masks& masks, const Cut& cut) {
  constexpr double nodes_per_share = 16;
  const auto widths = estimate_assignments(masks, 0, masks.size());
  const auto choose = [](std::uint32_t things, std::uint32_t size) {
    return static_cast<double>(binomial(things, size));
  };
  const double shares = choose(cut.spine_resources, cut.half_size) *
                        choose(cut.spine_resources - cut.half_size, cut.half_size) *
                        choose(cut.half_size, cut.half_size / 2);
  return shares * nodes_per_share < std::accumulate(widths.begin(), widths.end(), 0.0);
}

CountResult settled(std::uint64_t solutions) {
  return {count_status(true, solutions), solutions, frontier_stats(0)};
}

}  // namespace

Fit<CountResult> packed_count(const Form& form, std::span<const Var> scope,
                              const SymmetryGroup& symmetries, Kernels kernels, const Run& run) {
  if (form.infeasible()) return settled(0);
  const auto packed = Masks::pack(form, scope);
  if (const auto* misfit = std::get_if<Misfit>(&packed)) return *misfit;
  const auto& masks = std::get<Masks>(packed);
  if (run.stop.requested()) return CountResult{.stats = frontier_stats(0)};
  if (masks.size() == 0) return settled(1);

  const auto windows = plan_frontier(masks, kernels);
  if (kernels != Kernels::frontier) {
    const auto cut = Cut::plan(masks);
    const auto* planned = std::get_if<Cut>(&cut);
    const bool last_resort = kernels == Kernels::split_join ||
                             (kernels == Kernels::any && std::holds_alternative<Misfit>(windows));
    if (planned != nullptr && (last_resort || split_join_is_promising(masks, *planned))) {
      return run_job(*split_join_job(masks, *planned, masks.restrict(form, symmetries)), run);
    }
    if (kernels == Kernels::split_join) return std::get<Misfit>(cut);
  }
  if (const auto* misfit = std::get_if<Misfit>(&windows)) return *misfit;
  const auto job =
      frontier_job(masks, std::get<Windows>(windows), masks.restrict(form, symmetries), run.stop);
  auto result = job ? run_job(*job, run) : CountResult{};
  result.stats += frontier_stats(0);
  return result;
}

Fit<CountResult> packed_solutions(const Model& model, const Form& form, Kernels kernels,
                                  const Run& run, const Sink& sink) {
  if (form.infeasible()) return settled(0);
  const auto packed = Masks::pack(form, model.variables());
  if (const auto* misfit = std::get_if<Misfit>(&packed)) return *misfit;
  const auto& masks = std::get<Masks>(packed);
  if (run.stop.requested()) return CountResult{.stats = frontier_stats(0)};

  std::vector<Value> values(form.variable_count());
  for (std::uint32_t choice = 0; choice < form.choice_count(); ++choice) {
    if (form.live(choice)) values[form.var_of(choice)] = form.value_of(choice);
  }
  if (masks.size() == 0) {
    sink(values);
    return settled(1);
  }
  const auto windows = plan_frontier(masks, kernels);
  if (const auto* misfit = std::get_if<Misfit>(&windows)) return *misfit;
  return frontier_solutions(form, masks, std::get<Windows>(windows), std::move(values), run, sink);
}

}  // namespace csp::detail
