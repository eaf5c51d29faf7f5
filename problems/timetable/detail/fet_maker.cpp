#include "problems/timetable/detail/fet_maker.hpp"

#include <algorithm>
#include <set>

#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/places.hpp"
#include "problems/timetable/detail/rule_makers.hpp"

namespace ferz::timetable::detail {

FetMaker::FetMaker(const FetFile& file, Problem& problem)
    : file_(file),
      problem_(problem),
      teachers_(file.teachers.numbers.size()),
      away_(teachers_ + file.students.size()),
      asked_(problem_.events.size()),
      firmly_asked_(problem_.events.size()) {
  problem_.breaks.resize(problem_.periods());
}

const Resource& FetMaker::person(Index number) const {
  return number < teachers_ ? problem_.resources[number] : file_.students[number - teachers_];
}

void FetMaker::add(const FetConstraint& rule, decltype(Rule::what) what) {
  if (rule.blank.weight == 0) return;
  Rule stated = rule.blank;
  stated.what = std::move(what);
  store_.add(file_.xml.at(rule.node), std::move(stated));
}

void FetMaker::add_listed_tally(const FetConstraint& rule, Tally tally) {
  tally.events = rule.listed();
  if (tally.events.empty()) return;
  tally.who = "the group of " + problem_.events[tally.events[0]].name;
  add(rule, std::move(tally));
}

void FetMaker::add_absence(const FetConstraint& rule) {
  const bool is_break = rule.kind == "BreakTimes";
  auto barred = rule.periods();
  const bool is_hard = !rule.blank.weight;
  std::vector<Index> events = is_break ? every(problem_.events.size()) : std::vector<Index>();
  if (is_break && is_hard) mark(problem_.breaks, barred);
  for (const Index number : rule.people()) {
    if (is_hard) mark(away_[number], barred);
    events.insert(events.end(), person(number).events.begin(), person(number).events.end());
  }
  barred.flip();
  for (Preference& part : kept_within(problem_, as_set(events), barred)) add(rule, std::move(part));
}

void FetMaker::add_starts(const FetConstraint& rule) {
  Preference starts{rule.matching()};
  for (const bool allowed : rule.periods()) starts.periods.push_back(allowed ? 0 : 1);
  add(rule, std::move(starts));
}

void FetMaker::add_slots(const FetConstraint& rule) {
  for (Preference& part : kept_within(problem_, rule.matching(), rule.periods()))
    add(rule, std::move(part));
}

/// An activity takes a room only if a constraint names it, and its students fit in.
void FetMaker::admit(Index index, const std::vector<bool>& marked) {
  Event& event = problem_.events[index];
  event.needs_room = event.may_lack_room = true;
  event.rooms.resize(marked.size());
  for (std::size_t room = 0; room < marked.size(); ++room) {
    if (marked[room] && file_.activities[index].students <= file_.capacities[room])
      event.rooms[room] = true;
  }
}

void FetMaker::add_rooms(const FetConstraint& rule) {
  const auto marked = rule.rooms();
  const auto events = rule.matching();
  for (const Index event : events) {
    admit(event, marked);
    asked_[event] = problem_.events[event].rooms;
    firmly_asked_[event] = firmly_asked_[event] || !rule.blank.weight;
  }
  add(rule, kept_in_rooms(events, marked));
}

/// A home room is for the activities of just that teacher or set that are in no preferred room.
void FetMaker::add_home(const FetConstraint& rule) {
  const auto home = rule.rooms();
  std::map<std::vector<bool>, std::vector<Index>> by_rooms;
  for (const Index event : rule.residents()) {
    if (firmly_asked_[event]) continue;
    admit(event, home);
    auto allowed = home;
    mark(allowed, asked_[event]);
    by_rooms[allowed].push_back(event);
  }
  for (auto& [allowed, events] : by_rooms) add(rule, kept_in_rooms(std::move(events), allowed));
}

void FetMaker::add_pairing(const FetConstraint& rule, Pairing::Is is, int amount) {
  if (const auto events = rule.listed(); events.size() > 1) add(rule, Pairing{events, is, amount});
}

void FetMaker::add_min_days(const FetConstraint& rule) {
  add_pairing(rule, Pairing::Is::days_apart, rule.number("MinDays", 255));
  if (!rule.blank.weight) return;
  // Whatever the weight, FET holds to these two.
  FetConstraint hard = rule;
  hard.blank.weight.reset();
  if (file_.flag(rule.node.child("Consecutive_If_Same_Day"), false)) {
    add_pairing(hard, Pairing::Is::joined_if_same_day, 0);
  } else if (const auto events = rule.listed(); events.size() > 2) {
    add(hard, Tally{problem_.events[events[0]].name, events, Tally::Of::starts, 2});
  }
}

void FetMaker::add_pairs(const FetConstraint& rule, const std::vector<Index>& firsts,
                         const std::vector<Index>& seconds, Pairing::Is is, int amount) {
  for (const Index first : firsts) {
    for (const Index second : seconds) {
      if (first != second) add(rule, Pairing{{first, second}, is, amount});
    }
  }
}

void FetMaker::add_day_end(const FetConstraint& rule, bool last, bool of_students) {
  if (resources_.empty()) resources_ = resources_by_event(problem_);
  for (const Index event : rule.matching()) {
    std::vector<Index> others;
    for (const Index resource : resources_[event]) {
      const auto& events = problem_.resources[resource].events;
      if ((resource >= teachers_) == of_students)
        others.insert(others.end(), events.begin(), events.end());
    }
    others = as_set(std::move(others));
    add_pairs(rule, last ? others : std::vector{event}, last ? std::vector{event} : others,
              Pairing::Is::before_if_same_day);
  }
}

void FetMaker::add_tallies(const FetConstraint& rule, const std::vector<Tally>& blanks) {
  // Thousands of subgroups can have just the same lessons.
  std::set<std::pair<std::vector<Index>, std::vector<bool>>> seen;
  const pugi::xml_node tag = rule.field("Activity_Tag");
  for (const Index number : rule.people()) {
    std::vector<bool> away = problem_.breaks;
    mark(away, away_[number]);
    const auto events =
        tag.empty() ? person(number).events : file_.tagged(person(number).events, tag);
    if (!seen.emplace(events, away).second) continue;
    for (Tally tally : blanks) {
      tally.who =
          (tag.empty() ? "" : fmt::format("{} of ", tag.child_value())) + person(number).name;
      tally.events = events;
      if (tally.of == Tally::Of::gaps || tally.of == Tally::Of::lateness) tally.marked = away;
      add(rule, std::move(tally));
    }
  }
}

std::vector<std::vector<Index>> FetMaker::weeks_of(const FetConstraint& rule) const {
  std::set<std::vector<Index>> weeks;
  for (const Index number : rule.people()) weeks.insert(person(number).events);
  return {weeks.begin(), weeks.end()};
}

void FetMaker::add_closure(const FetConstraint& rule) {
  const Index room = file_.known(file_.rooms, file_.child(rule.node, "Room"));
  auto events = rule.matching();
  std::erase_if(events, [&](Index e) {
    return !problem_.events[e].needs_room || !problem_.events[e].rooms[room];
  });
  add(rule, Closure{std::move(events), rule.periods(), rule.rooms()});
}

}  // namespace ferz::timetable::detail
