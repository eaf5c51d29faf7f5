#include "problems/timetable/detail/moves.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace ferz::timetable::detail {

std::vector<std::vector<Index>> twins(const Problem& problem) {
  std::map<std::tuple<std::string_view, int, std::vector<bool>>, std::size_t> positions;
  std::vector<std::vector<Index>> groups;
  for (Index index = 0; index < problem.events.size(); ++index) {
    const Event& event = problem.events[index];
    const auto [known, is_new] =
        positions.try_emplace({event.name, event.length, event.periods}, groups.size());
    if (is_new) groups.emplace_back();
    groups[known->second].push_back(index);
  }
  return groups;
}

std::vector<Move> moves(const Problem& problem, const Timetable& before, const Timetable& after) {
  std::vector<Move> list;
  for (auto& arrivals : twins(problem)) {
    std::vector<std::optional<Placement>> left;
    left.reserve(arrivals.size());
    for (const Index event : arrivals) left.push_back(before[event]);
    const auto pair_off = [&](const auto& match) {
      std::erase_if(arrivals, [&](Index event) {
        const auto old = std::find_if(left.begin(), left.end(), [&](const auto& place) {
          return match(place, after[event]);
        });
        if (old == left.end()) return false;
        if (*old != after[event]) list.push_back({event, *old, after[event]});
        left.erase(old);
        return true;
      });
    };
    pair_off([](const auto& a, const auto& b) { return a == b; });
    pair_off([](const auto& a, const auto& b) { return a && b && a->period == b->period; });
    pair_off([](const auto& /*a*/, const auto& /*b*/) { return true; });
  }
  return list;
}

std::vector<Rule> rules_against_moves(const Problem& problem, const Timetable& before,
                                      Cost weight) {
  std::vector<Rule> rules;
  for (const auto& group : twins(problem)) {
    std::vector<Cost> periods(problem.periods(), 2);
    for (const Index event : group) {
      if (before[event]) periods[before[event]->period] = 0;
    }
    for (const Index event : group) {
      if (!before[event]) continue;
      Preference rule{{event}, periods};
      if (const auto room = before[event]->room) {
        rule.rooms.assign(problem.rooms.size(), rule.no_room = 1);
        rule.rooms[*room] = 0;
      }
      rules.push_back({"moves", weight, std::move(rule)});
    }
  }
  return rules;
}

}  // namespace ferz::timetable::detail
