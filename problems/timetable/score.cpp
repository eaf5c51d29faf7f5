#include "problems/timetable/score.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "problems/common/error.hpp"

namespace ferz::timetable {
namespace {

class PlainScorer {
 public:
  PlainScorer(const Problem& problem, const Timetable& timetable)
      : problem_(problem), timetable_(timetable) {}

  Score run(const std::vector<std::string>& surplus) && {
    for (const char* rule : {"placement", "clashes", "availability"}) charge(rule, true, 0);
    if (!problem_.rooms.empty()) charge("room clashes", true, 0);
    for (const auto& sentence : surplus) violate("placement", sentence);
    for (Index event = 0; event < timetable_.size(); ++event) check_event(event);
    check_resources();
    check_rooms();
    for (const Rule& rule : problem_.rules) {
      const Cost count = std::visit([&](const auto& what) { return this->count(what); }, rule.what);
      charge(rule.name, !rule.weight, count * rule.weight.value_or(1));
      if (!rule.weight && count > 0) note(fmt::format("the rule '{}' is broken", rule.name));
    }
    return std::move(score_);
  }

 private:
  void charge(const std::string& rule, bool hard, Cost amount) {
    auto item = std::find_if(score_.items.begin(), score_.items.end(),
                             [&](const auto& i) { return i.rule == rule && i.hard == hard; });
    if (item == score_.items.end()) item = score_.items.insert(item, {rule, hard, 0});
    item->amount += amount;
    (hard ? score_.hard_violations : score_.cost) += amount;
  }

  void note(std::string sentence) {
    if (score_.faults.size() < Score::max_faults) score_.faults.push_back(std::move(sentence));
  }

  void violate(const char* rule, std::string sentence) {
    charge(rule, true, 1);
    note(std::move(sentence));
  }

  /// In the numbers that the files use.
  [[nodiscard]] std::string when(int period) const {
    if (problem_.days == 1 && problem_.rooms.empty())
      return fmt::format("in period {}", period + 1);
    return fmt::format("on day {}, period {}", period / problem_.periods_per_day,
                       period % problem_.periods_per_day);
  }

  /// The periods that the event occupies, as far as its day goes.
  [[nodiscard]] std::vector<int> occupied(Index event) const {
    std::vector<int> periods;
    for (int i = 0; timetable_[event] && i < problem_.events[event].length; ++i) {
      const int period = timetable_[event]->period + i;
      if (i > 0 && period % problem_.periods_per_day == 0) break;
      periods.push_back(period);
    }
    return periods;
  }

  void check_event(Index index) {
    const Event& event = problem_.events[index];
    const auto& place = timetable_[index];
    if (event.unplaced_cost) charge("unplaced", false, place ? 0 : *event.unplaced_cost);
    if (!place) {
      if (!event.unplaced_cost) violate("placement", event.name + " is not fully placed");
      return;
    }
    const auto periods = occupied(index);
    if (std::ssize(periods) < event.length) {
      violate("placement", event.name + " runs past the end of its day");
    }
    if (event.needs_room != place->room.has_value()) {
      violate("placement", event.name + (place->room ? " takes no room" : " needs a room"));
    }
    for (const int period : periods) {
      if (event.periods.empty() || event.periods[period]) continue;
      violate("availability", fmt::format("{} may not be {}", event.name, when(period)));
    }
    if (place->room && !event.rooms.empty() && !event.rooms[*place->room]) {
      violate("availability",
              fmt::format("{} may not be in room {}", event.name, problem_.rooms[*place->room]));
    }
  }

  /// Two events clash once in a period, however many resources they share.
  void check_resources() {
    std::set<std::tuple<Index, Index, int>> seen;
    for (const Resource& resource : problem_.resources) {
      std::map<int, std::vector<Index>> by_period;
      for (const Index event : resource.events) {
        for (const int period : occupied(event)) {
          for (const Index other : by_period[period]) {
            if (!seen.emplace(std::min(event, other), std::max(event, other), period).second)
              continue;
            violate("clashes",
                    fmt::format("{} and {} clash {}: both have {}", problem_.events[other].name,
                                problem_.events[event].name, when(period), resource.name));
          }
          by_period[period].push_back(event);
        }
      }
    }
  }

  void check_rooms() {
    std::map<std::pair<Index, int>, Index> holders;
    for (Index event = 0; event < timetable_.size(); ++event) {
      if (!timetable_[event] || !timetable_[event]->room) continue;
      const Index room = *timetable_[event]->room;
      for (const int period : occupied(event)) {
        const auto [holder, is_first] = holders.try_emplace({room, period}, event);
        if (is_first) continue;
        violate(
            "room clashes",
            fmt::format("{} and {} are both in room {} {}", problem_.events[holder->second].name,
                        problem_.events[event].name, problem_.rooms[room], when(period)));
      }
    }
  }

  [[nodiscard]] Cost count(const Preference& rule) const {
    Cost total = 0;
    for (const Index event : rule.events) {
      const auto& place = timetable_[event];
      if (place && !rule.periods.empty()) total += rule.periods[place->period];
      if (place && place->room && !rule.rooms.empty()) total += rule.rooms[*place->room];
    }
    return total;
  }

  [[nodiscard]] Cost count(const Variety& rule) const {
    std::set<Cost> used;
    for (const Index event : rule.events) {
      const auto& place = timetable_[event];
      if (place && rule.of == Variety::Of::days)
        used.insert(place->period / problem_.periods_per_day);
      if (place && place->room && rule.of == Variety::Of::rooms) used.insert(*place->room);
    }
    return std::max<Cost>({0, rule.least - std::ssize(used), std::ssize(used) - rule.most});
  }

  [[nodiscard]] Cost count(const Isolation& rule) const {
    std::multiset<int> busy;
    for (const Index event : problem_.resources[rule.resource].events) {
      for (const int period : occupied(event)) busy.insert(period);
    }
    const int day = problem_.periods_per_day;
    return std::count_if(busy.begin(), busy.end(), [&](int period) {
      return !(period % day > 0 && busy.contains(period - 1)) &&
             !(period % day < day - 1 && busy.contains(period + 1));
    });
  }

  [[nodiscard]] Cost count(const Proximity& rule) const {
    Cost total = 0;
    for (const Index resource : rule.resources) {
      const auto& events = problem_.resources[resource].events;
      for (std::size_t i = 0; i < events.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
          if (!timetable_[events[i]] || !timetable_[events[j]]) continue;
          const int apart = std::abs(timetable_[events[i]]->period - timetable_[events[j]]->period);
          if (apart < std::ssize(rule.by_distance)) total += rule.by_distance[apart];
        }
      }
    }
    return total;
  }

  const Problem& problem_;
  const Timetable& timetable_;
  Score score_;
};

}  // namespace

Score score(const Problem& problem, const Timetable& timetable,
            const std::vector<std::string>& surplus) {
  if (timetable.size() != problem.events.size()) throw Error("a timetable needs an entry an event");
  return PlainScorer(problem, timetable).run(surplus);
}

}  // namespace ferz::timetable
