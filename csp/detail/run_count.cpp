// Counting and listing as a plan says.

#include <optional>
#include <utility>

#include "csp/detail/runner.hpp"
#include "csp/search/detail/search.hpp"

namespace csp::detail {

CountResult run_list(const Request& request, const Sink& sink) {
  const Plan& plan = request.plan;
  for (const Stage& stage : plan.stages) {
    const Driver driver = stage.turns.front().driver;
    if (request.options.on_method)
      request.options.on_method(driver == Driver::packed ? Method::packed : Method::search);
    if (driver == Driver::packed) {
      return packed_solutions(*plan.form, *plan.components.front().packing, request.run(), sink);
    }
    if (driver == Driver::search)
      return search_solutions(request.model, plan.search, request.budget, sink);
    bool listed = false;
    try {
      return search_solutions(request.model, plan.learning, request.budget,
                              [&](auto values) { return (listed = true) && sink(values); });
    } catch (const TooManyRecords&) {
      // The next stage would list the same solutions again.
      if (listed) throw;
    }
  }
  return {.status = Status::infeasible};
}

CountResult run_count(const Request& request) {
  if (request.plan.refutation.empty() && request.plan.stages.empty())
    return run_count(request, request.plan.components);
  return run_list(request, [](auto /*values*/) { return true; });
}

CountResult run_count(const Request& request, std::span<const Component> components) {
  const Plan& plan = request.plan;
  const Run run = request.run();
  std::optional<SearchCounter> searcher;
  CountResult total;
  std::vector<Count> factors;
  for (const Component& component : components) {
    if (!component.packing && !searcher) searcher.emplace(request.model, plan.search, run);
    const CountResult part =
        component.packing ? packed_count(*plan.form, plan.symmetries, *component.packing, run)
                          : searcher->count(component.scope);
    total.stats += part.stats;
    total.status = part.status;
    // A component that was never reached may have no solution.
    const bool unreached = part.status == Status::unknown && &component != &components.back();
    factors.push_back(unreached ? 0 : part.solutions);
    if (part.status != Status::solved) break;
  }
  total.solutions = Count::product(std::move(factors));
  if (searcher) total.stats += searcher->stats();
  return total;
}

}  // namespace csp::detail
