#include "problems/timetable/detail/compromise.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "problems/timetable/detail/breaches.hpp"
#include "problems/timetable/detail/excerpt.hpp"
#include "problems/timetable/detail/modelling.hpp"

namespace ferz::timetable::detail {
namespace {

/// With these hard rules as its only wishes.
Problem relaxed(Problem problem, const std::set<std::string>& wishes) {
  std::erase_if(problem.rules, [](const Rule& rule) { return rule.weight.has_value(); });
  for (Rule& rule : problem.rules) {
    if (wishes.contains(rule.label()) && !is_tie(rule)) rule.weight = 1;
  }
  return problem;
}

/// The labels of the hard rules that it breaks, from the least broken.
std::vector<std::string> broken_labels(const Problem& problem, const Timetable& timetable) {
  std::map<std::string, Cost> counts;
  for (const Rule& rule : problem.rules) {
    if (rule.weight) continue;
    for (const Breach& breach : breaches(problem, timetable, rule))
      counts[rule.label()] += breach.count;
  }
  auto list = labels(problem);
  std::erase_if(list, [&](const std::string& label) { return !counts.contains(label); });
  std::ranges::stable_sort(list, {}, [&](const std::string& label) { return counts.at(label); });
  return list;
}

}  // namespace

std::optional<Compromise> compromise_from(const Problem& problem, const Timetable& nearest,
                                          const csp::Options& options) {
  csp::Budget budget(options.limits);
  const auto attempt = [&](const std::set<std::string>& wishes, const Timetable& start,
                           double share) {
    const csp::Budget turn(budget.left(share));
    budget.spend(turn.left().steps.value_or(0));
    return searched_locally(relaxed(problem, wishes), start, turn,
                            {.threads = options.threads, .seed = options.seed}, false);
  };
  const auto all = labels(problem);
  auto best = attempt({all.begin(), all.end()}, nearest, 0.6);
  if (!best) return std::nullopt;
  // The fewest breaches may be of many rules, so each in turn is made hard again.
  auto broken = broken_labels(problem, *best);
  for (const std::string& label : std::vector(broken)) {
    std::set<std::string> others(broken.begin(), broken.end());
    if (budget.exhausted() || others.erase(label) == 0 || others.empty()) continue;
    if (auto better =
            attempt(others, *best,
                    1.0 / static_cast<double>(std::min<std::size_t>(others.size() + 1, 4)))) {
      best = std::move(better);
      broken = broken_labels(problem, *best);
    }
  }
  auto faults = score(problem, *best).faults;
  return Compromise{std::move(*best), std::move(broken), std::move(faults)};
}

}  // namespace ferz::timetable::detail
