#include "csp/solve.hpp"

#include "csp/detail/runner.hpp"
#include "csp/detail/wishes.hpp"
#include "csp/model/detail/access.hpp"

namespace csp {

SolveResult solve(const Model& model, const Options& options, const LocalOptions& local) {
  Budget budget(options.limits);
  if (const auto restated = detail::with_penalties(model, options, local)) {
    return detail::solve_with_penalties(model, *restated, options, local, budget);
  }
  auto result =
      run_solve(detail::Request{model, options, budget,
                                detail::make_plan(model, Goal::solve, options, local, budget)},
                local);
  result.stats.seconds = budget.seconds();
  return result;
}

CountResult count(const Model& model, const Options& options) {
  Budget budget(options.limits);
  const detail::Request request{model, options, budget,
                                detail::make_plan(model, Goal::count, options, {}, budget)};
  auto result = options.long_count       ? count_long(request)
                : options.up_to_symmetry ? count_classes(request)
                                         : run_count(request);
  result.stats.seconds = budget.seconds();
  return result;
}

CountResult solutions(const Model& model, const std::function<bool(const Solution&)>& visit,
                      const Options& options) {
  Budget budget(options.limits);
  const detail::Request request{model, options, budget,
                                detail::make_plan(model, Goal::list, options, {}, budget)};
  Solution solution = detail::SolutionAccess::make(detail::registry_of(model));
  std::uint64_t visited = 0;
  bool wants_more = true;
  const detail::Sink sink = [&](std::span<const Value> values) {
    detail::SolutionAccess::assign(solution, values);
    ++visited;
    return wants_more = visit(solution);
  };
  auto result = options.up_to_symmetry ? list_classes(request, sink) : run_list(request, sink);
  result.solutions = visited;
  if (!wants_more) result.status = Status::solved;
  result.stats.seconds = budget.seconds();
  return result;
}

}  // namespace csp
