#include "problems/timetable/detail/rule_makers.hpp"

#include <map>

#include "problems/timetable/detail/places.hpp"

namespace ferz::timetable::detail {

std::vector<Preference> kept_within(const Problem& problem, const std::vector<Index>& events,
                                    std::vector<bool> allowed) {
  std::map<int, std::vector<Index>> by_length;
  for (const Index event : events) by_length[problem.events[event].length].push_back(event);
  allowed.flip();
  std::vector<Preference> rules;
  for (auto& [length, alike] : by_length) {
    std::vector<Cost> prices(problem.periods());
    for (int start = 0; start < problem.periods(); ++start)
      prices[start] = touches(problem, alike[0], start, allowed) ? 1 : 0;
    rules.push_back({std::move(alike), std::move(prices)});
  }
  return rules;
}

Preference kept_in_rooms(std::vector<Index> events, const std::vector<bool>& rooms) {
  Preference rule{.events = std::move(events), .no_room = 1};
  for (const bool allowed : rooms) rule.rooms.push_back(allowed ? 0 : 1);
  return rule;
}

std::vector<Tally> early_starts(int late_days, int week) {
  constexpr auto of = Tally::Of::lateness;
  if (late_days == 0) return {{.of = of}};
  return {{.of = of, .most = 1}, {.of = of, .most = late_days, .days = week}};
}

Proximity carter_spread(std::vector<Index> students) {
  return {std::move(students), {0, 16, 8, 4, 2, 1}};
}

}  // namespace ferz::timetable::detail
