#include "problems/timetable/solve.hpp"

#include <algorithm>
#include <chrono>

#include "problems/common/error.hpp"
#include "problems/timetable/detail/conflicts.hpp"
#include "problems/timetable/model.hpp"

namespace ferz::timetable {
namespace {

/// The periods that the events need, against those that any of them may use.
std::string overload(const Problem& problem, const std::string& name,
                     const std::vector<Index>& events) {
  Cost needed = 0;
  bool any_period = false;
  std::vector<bool> usable;
  for (const Index index : events) {
    const Event& event = problem.events[index];
    if (event.unplaced_cost) continue;
    needed += event.length;
    any_period = any_period || event.periods.empty();
    usable.resize(event.periods.size());
    for (std::size_t p = 0; p < usable.size(); ++p) usable[p] = usable[p] || event.periods[p];
  }
  const Cost free = any_period ? problem.periods() : std::count(usable.begin(), usable.end(), true);
  if (needed <= free) return {};
  return fmt::format("{} needs {} period{}, and has {}", name, needed, needed == 1 ? "" : "s",
                     free);
}

/// A reason, found by counting, why there is no timetable. A search could take ages over any of
/// them.
std::string shortage(const Problem& problem) {
  Cost room_periods = 0;
  for (const Event& event : problem.events) {
    if (event.needs_room && !event.unplaced_cost) room_periods += event.length;
  }
  if (const Cost have = std::ssize(problem.rooms) * problem.periods(); room_periods > have) {
    return fmt::format("{} periods in a room are needed, and the rooms have {}", room_periods,
                       have);
  }
  for (const Resource& resource : problem.resources) {
    if (auto why = overload(problem, resource.name, resource.events); !why.empty()) return why;
  }
  if (const auto group = detail::clashing_group(problem);
      std::cmp_greater(group, problem.periods())) {
    return fmt::format("{} events all clash with each other, so they need {} periods", group,
                       group);
  }
  return {};
}

}  // namespace

Result solve(const Problem& problem, const csp::Options& options, const csp::LocalOptions& local,
             const std::function<void(Cost)>& on_progress) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  const csp::Model stated = model(problem);
  Result result{.reason = shortage(problem)};
  if (result.reason.empty()) {
    csp::Options run = options;
    if (run.limits.time) *run.limits.time -= Clock::now() - start;
    auto next_report = start;
    if (on_progress) {
      run.on_improvement = [&](const csp::Solution& solution, csp::Value bound) {
        if (options.on_improvement) options.on_improvement(solution, bound);
        if (Clock::now() < next_report) return;
        on_progress(stated.cost(solution));
        next_report = Clock::now() + std::chrono::milliseconds(100);
      };
    }
    const auto answer = csp::solve(stated, run, local);
    result.status = answer.status;
    result.stats = answer.stats;
    if (answer.solution) {
      result.timetable = timetable_of(problem, *answer.solution);
      result.score = score(problem, *result.timetable);
      if (result.score.hard_violations > 0 || result.score.cost != stated.cost(*answer.solution)) {
        throw std::logic_error("the solver and the scorer disagree on a timetable");
      }
    }
  } else {
    result.status = csp::Status::infeasible;
  }
  result.stats.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return result;
}

}  // namespace ferz::timetable
