// Picks a kernel.

#include "csp/packed/packed.hpp"

#include <algorithm>
#include <numeric>

#include "csp/packed/assignments.hpp"
#include "csp/packed/frontier.hpp"
#include "csp/packed/lanes.hpp"
#include "csp/packed/split_join.hpp"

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

  const auto finish = [&](const std::unique_ptr<CountJob>& job, const Stats& kernel) {
    auto result = job ? run_job(*job, run) : CountResult{};
    result.stats += kernel;
    return result;
  };
  const auto cut = Cut::plan(masks);
  const auto windows = Windows::plan(masks);
  const auto sweep = Sweep::plan(masks);
  // The first kernel that is promising, or if any will do, the first that fits.
  for (const bool choosy : {true, false}) {
    const auto takes = [&](Kernels kernel, const auto& fit) {
      const auto* plan = std::get_if<0>(&fit);
      if (plan == nullptr || kernels == kernel) return plan;
      const bool wanted = kernels == Kernels::any || (choosy && kernels == Kernels::promising);
      return wanted && (!choosy || is_promising(masks, *plan)) ? plan : nullptr;
    };
    if (const auto* plan = takes(Kernels::split_join, cut)) {
      return finish(split_join_job(masks, *plan, masks.restrict(form, symmetries)), {});
    }
    if (const auto* plan = takes(Kernels::frontier, windows)) {
      return finish(frontier_job(masks, *plan, masks.restrict(form, symmetries), run.stop),
                    frontier_stats(0));
    }
    if (const auto* plan = takes(Kernels::lanes, sweep)) {
      return finish(lanes_job(masks, *plan, run.stop), lanes_stats(0));
    }
  }
  const auto* misfit = std::get_if<Misfit>(&windows);
  return misfit != nullptr ? *misfit : Misfit{"no kernel suits it"};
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
