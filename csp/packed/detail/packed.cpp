#include "csp/packed/detail/packed.hpp"

#include "csp/packed/detail/lanes.hpp"

namespace csp::detail {

std::unique_ptr<CountJob> packed_job(const Form& form, const SymmetryGroup& symmetries,
                                     const Packing& packing, const Cutting& cutting,
                                     const Run& run) {
  const auto& [masks, program] = packing;
  if (const auto* cut = std::get_if<Cut>(&program)) {
    return split_join_job(form, symmetries, masks, *cut, cutting.recipe, run);
  }
  if (const auto* windows = std::get_if<Windows>(&program)) {
    return frontier_job(masks, *windows, masks.restrict(form, symmetries), cutting, run.budget);
  }
  if (const auto* sweep = std::get_if<Sweep>(&program)) {
    return lanes_job(masks, *sweep, cutting, run.budget);
  }
  if (const auto* cover = std::get_if<Cover>(&program)) {
    return cover_job(symmetries, *cover, cutting, run);
  }
  return whole_job([result = std::get<CountResult>(program)] { return result; });
}

CountResult packed_count(const Form& form, const SymmetryGroup& symmetries, const Packing& packing,
                         const Run& run) {
  const auto job = packed_job(form, symmetries, packing, {}, run);
  CountResult result = run.budget.stopped() ? CountResult{} : run_job(*job, run);
  if (result.stats.kernel.empty()) result.stats += frontier_stats(0);
  return result;
}

CountResult packed_solutions(const Form& form, const Packing& packing, const Run& run,
                             const Sink& sink) {
  if (const auto* settled = std::get_if<CountResult>(&packing.program)) {
    if (settled->status == Status::solved) sink(form.forced_values());
    return *settled;
  }
  return frontier_solutions(form, packing.masks, std::get<Windows>(packing.program),
                            form.forced_values(), run, sink);
}

}  // namespace csp::detail
