#include "problems/timetable/detail/partial.hpp"

#include <algorithm>
#include <map>

#include "problems/timetable/detail/breaches.hpp"
#include "problems/timetable/detail/excerpt.hpp"
#include "problems/timetable/detail/modelling.hpp"
#include "problems/timetable/detail/moves.hpp"
#include "problems/timetable/detail/places.hpp"
#include "problems/timetable/detail/words.hpp"

namespace ferz::timetable::detail {
namespace {

/// Any event may stay out. The hard rules that this could break become soft, and the soft ones go.
Problem loosened(Problem problem) {
  for (Event& event : problem.events) event.unplaced_cost = 100 * event.length;
  std::erase_if(problem.rules, [](const Rule& rule) { return rule.weight.has_value(); });
  for (Rule& rule : problem.rules) {
    if (!only_worsens(rule)) rule.weight = 1;
  }
  return problem;
}

class Obstacles {
 public:
  Obstacles(const Problem& loose, Timetable timetable, const csp::Budget& budget)
      : problem_(loose),
        budget_(budget),
        timetable_(std::move(timetable)),
        places_(places(loose, budget)),
        resources_(resources_by_event(loose)) {}

  /// What stands in the way, in how many of the periods where the event may start.
  std::string of(Index event) {
    std::map<std::string, Cost> causes;
    Cost starts = 0;
    for (int start = 0; start < problem_.periods(); ++start) {
      if (!places_[event].starts[start]) continue;
      throw_if_stopped(budget_);
      ++starts;
      for (auto& cause : at(event, start)) ++causes[std::move(cause)];
    }
    std::vector<std::pair<std::string, Cost>> ranked(causes.begin(), causes.end());
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::string text = "of its " + counted(starts, "possible period");
    for (std::size_t i = 0; i < std::min<std::size_t>(ranked.size(), 4); ++i) {
      text += fmt::format("{} {} in {}", i == 0 ? "," : ";", ranked[i].first, ranked[i].second);
    }
    return text;
  }

 private:
  std::vector<std::string> at(Index event, int start) {
    std::vector<std::string> causes;
    const auto overlaps = [&](Index other) {
      const auto& place = timetable_[other];
      return place && place->period < start + problem_.events[event].length &&
             start < place->period + problem_.events[other].length;
    };
    for (const Index index : resources_[event]) {
      const Resource& resource = problem_.resources[index];
      if (std::any_of(resource.events.begin(), resource.events.end(), overlaps))
        causes.push_back(resource.name + " is busy");
    }
    if (!causes.empty()) return causes;
    timetable_[event] = Placement{start};
    for (const Rule& rule : problem_.rules) {
      const auto* tally = std::get_if<Tally>(&rule.what);
      const auto* pairing = std::get_if<Pairing>(&rule.what);
      const auto* events = tally != nullptr     ? &tally->events
                           : pairing != nullptr ? &pairing->events
                                                : nullptr;
      const bool concerned = events != nullptr
                                 ? std::find(events->begin(), events->end(), event) != events->end()
                                 : std::holds_alternative<Proximity>(rule.what);
      if (!rule.weight && concerned && !breaches(problem_, timetable_, rule).empty())
        causes.push_back("a rule (" + rule.label() + ") forbids it");
    }
    timetable_[event].reset();
    if (causes.empty())
      causes.emplace_back(places_[event].rooms.back() ? "nothing stands in its way"
                                                      : "the rooms are taken");
    return causes;
  }

  const Problem& problem_;
  const csp::Budget& budget_;
  Timetable timetable_;
  std::vector<Places> places_;
  std::vector<std::vector<Index>> resources_;
};

/// A timetable of the loosened problem near the given one, if there is time to find one.
std::optional<Timetable> repaired(const Problem& loose, const Timetable& nearest,
                                  std::uint64_t seed, const csp::Budget& budget) {
  csp::Limits limits = budget.left();
  limits.steps = 5000 + 3 * loose.events.size();
  if (budget.stopped()) return std::nullopt;
  return searched_locally(loose, nearest, csp::Budget(limits), {.threads = 1, .seed = seed}, true);
}

/// An event that must start with one that is left out goes too, since only one of the options of a
/// block keeps the class's other lessons away.
void leave_out_together(const Problem& problem, Partial& partial) {
  for (const Rule& rule : problem.rules) {
    if (!is_tie(rule)) continue;
    const auto& events = std::get<Pairing>(rule.what).events;
    const auto absent =
        std::ranges::find_if(events, [&](Index e) { return !partial.timetable[e]; });
    for (const Index event : events) {
      if (absent == events.end() || !std::exchange(partial.timetable[event], std::nullopt))
        continue;
      partial.unplaced.push_back({event, "it starts with " + problem.events[*absent].name});
    }
  }
}

Timetable without_culprits(const Problem& loose, Timetable timetable) {
  for (const Index event : score(loose, timetable).culprits) timetable[event].reset();
  return timetable;
}

void explain_unplaced(const Problem& loose, Partial& partial, const csp::Budget& budget) {
  constexpr std::size_t most_explained = 200;
  try {
    Obstacles obstacles(loose, partial.timetable, budget);
    for (std::size_t i = 0; i < std::min(partial.unplaced.size(), most_explained); ++i)
      partial.unplaced[i].obstacles = obstacles.of(partial.unplaced[i].event);
  } catch (const Interrupted&) {
    return;
  }
}

}  // namespace

Partial partial_from(const Problem& problem, const Timetable& nearest, bool is_in_use,
                     std::uint64_t seed, const csp::Budget& budget) {
  const Problem loose = loosened(problem);
  const Timetable sound = without_culprits(loose, nearest);
  Problem anchored = loose;
  // Placing an event is worth a few moves.
  for (Rule& rule : is_in_use ? rules_against_moves(loose, nearest, 12) : std::vector<Rule>())
    anchored.rules.push_back(std::move(rule));
  Partial partial{repaired(anchored, is_in_use ? sound : nearest, seed, budget).value_or(sound)};
  for (Index event = 0; event < nearest.size(); ++event) {
    if (!partial.timetable[event]) partial.unplaced.push_back({event, "not looked into"});
  }
  explain_unplaced(loose, partial, budget);
  leave_out_together(loose, partial);
  partial.faults = score(loose, partial.timetable).blemishes;
  return partial;
}

}  // namespace ferz::timetable::detail
