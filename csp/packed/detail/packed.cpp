// Picks a kernel.

#include "csp/packed/detail/packed.hpp"

#include <algorithm>
#include <numeric>

#include "csp/packed/detail/assignments.hpp"
#include "csp/packed/detail/frontier.hpp"
#include "csp/packed/detail/lanes.hpp"
#include "csp/packed/detail/split_join.hpp"

namespace csp::detail {
namespace {

/// The frontier kernel takes variables in order and never looks ahead. That loses to search when
/// many constraints are open at once, or when a late variable has few values for the early ones to
/// take away.
bool is_promising(const Masks& masks, const Windows& windows) {
  constexpr std::size_t most_registers = 8;
  int widest = 0;
  for (std::uint32_t var = 0; var < masks.size(); ++var) {
    const int size = std::popcount(masks.domain(var));
    if (2 * size < widest) return false;
    widest = std::max(widest, size);
  }
  return windows.registers <= most_registers;
}

/// Lanes look ahead less than the search can, and make up for it where most values have few places.
bool is_promising(const Masks& /*masks*/, const Sweep& sweep) { return sweep.all_exact; }

/// Split and join pays for every share of every key, however few assignments there are.
bool is_promising(const Masks& masks, const Cut& cut) {
  constexpr double nodes_per_share = 16;
  const auto widths = estimate_assignments(masks, 0, masks.size());
  const auto choose = [](std::uint32_t things, std::uint32_t size) {
    return static_cast<double>(binomial(things, size));
  };
  const std::uint32_t free = cut.spine_resources - cut.middle.size();
  double shares = choose(free, cut.half_size) * choose(free - cut.half_size, cut.half_size) *
                  choose(cut.half_size, cut.half_size / 2);
  for (auto values = cut.spine_resources; values > free; --values) shares *= values;
  return shares * nodes_per_share < std::accumulate(widths.begin(), widths.end(), 0.0);
}

CountResult settled(std::uint64_t solutions) {
  return {count_status(true, solutions), solutions, frontier_stats(0)};
}

Kernels kernel_of(const Recipe& recipe) {
  if (recipe.scheme == keys_scheme) return Kernels::split_join;
  if (recipe.scheme == frontier_scheme) return Kernels::frontier;
  if (recipe.scheme == lanes_scheme) return Kernels::lanes;
  throw OtherCut();
}

Fit<Cut> cut_for(const Masks& masks, const Recipe* recipe) {
  if (recipe == nullptr) return Cut::plan(masks);
  return Cut::with_middle(masks, static_cast<std::uint32_t>(recipe->number(0, 0, Cut::max_middle)));
}

}  // namespace

Fit<std::unique_ptr<CountJob>> packed_job(const Form& form, std::span<const Var> scope,
                                          const SymmetryGroup& symmetries, Kernels kernels,
                                          const Cutting& cutting, const Run& run) {
  if (form.infeasible()) return whole_job([] { return settled(0); });
  const auto packed = Masks::pack(form, scope);
  if (const auto* misfit = std::get_if<Misfit>(&packed)) return *misfit;
  const auto& masks = std::get<Masks>(packed);
  if (run.stop.requested()) return whole_job([] { return CountResult{}; });
  if (masks.size() == 0) return whole_job([] { return settled(1); });
  if (cutting.recipe != nullptr) kernels = kernel_of(*cutting.recipe);

  std::optional<Fit<Cut>> cut;
  std::optional<Fit<Windows>> windows;
  std::optional<Fit<Sweep>> sweep;
  // The first kernel that is promising, or if any will do, the first that fits.
  for (const bool choosy : {true, false}) {
    // A kernel is planned only when its turn comes.
    const auto takes = [&](Kernels kernel, auto& fit, const auto& plan) {
      const bool wanted = kernels == Kernels::any || (choosy && kernels == Kernels::promising);
      if (!wanted && kernels != kernel) return false;
      if (!fit) fit = plan();
      const auto* planned = std::get_if<0>(&*fit);
      return planned != nullptr && (!wanted || !choosy || is_promising(masks, *planned));
    };
    if (takes(Kernels::split_join, cut, [&] { return cut_for(masks, cutting.recipe); })) {
      return split_join_job(form, symmetries, masks, std::get<0>(std::move(*cut)), cutting.recipe,
                            run);
    }
    if (takes(Kernels::frontier, windows, [&] { return Windows::plan(masks); })) {
      return frontier_job(masks, std::get<0>(std::move(*windows)), masks.restrict(form, symmetries),
                          cutting, run.stop);
    }
    if (takes(Kernels::lanes, sweep, [&] { return Sweep::plan(masks); })) {
      return lanes_job(masks, std::get<0>(std::move(*sweep)), cutting, run.stop);
    }
  }
  const auto* misfit = windows ? std::get_if<Misfit>(&*windows) : nullptr;
  return misfit != nullptr ? *misfit : Misfit{"no kernel suits it"};
}

Fit<CountResult> packed_count(const Form& form, std::span<const Var> scope,
                              const SymmetryGroup& symmetries, Kernels kernels, const Run& run) {
  const auto job = packed_job(form, scope, symmetries, kernels, {}, run);
  if (const auto* misfit = std::get_if<Misfit>(&job)) return *misfit;
  CountResult result = run.stop.requested() ? CountResult{} : run_job(*std::get<0>(job), run);
  if (result.stats.kernel.empty()) result.stats += frontier_stats(0);
  return result;
}

Fit<CountResult> packed_solutions(const Model& model, const Form& form, Kernels kernels,
                                  const Run& run, const Sink& sink) {
  if (form.infeasible()) return settled(0);
  const auto packed = Masks::pack(form, model.variables());
  if (const auto* misfit = std::get_if<Misfit>(&packed)) return *misfit;
  const auto& masks = std::get<Masks>(packed);
  if (run.stop.requested()) return CountResult{.stats = frontier_stats(0)};

  auto values = form.forced_values();
  if (masks.size() == 0) {
    sink(values);
    return settled(1);
  }
  const auto windows = Windows::plan(masks);
  if (const auto* misfit = std::get_if<Misfit>(&windows)) return *misfit;
  if (kernels == Kernels::promising && !is_promising(masks, std::get<Windows>(windows))) {
    return Misfit{"the search method suits it better"};
  }
  return frontier_solutions(form, masks, std::get<Windows>(windows), std::move(values), run, sink);
}

}  // namespace csp::detail
