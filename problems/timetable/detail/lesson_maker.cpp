#include "problems/timetable/detail/lesson_maker.hpp"

#include <algorithm>
#include <numeric>

#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/rule_makers.hpp"

namespace ferz::timetable::detail {

LessonMaker::LessonMaker(const Curriculum& curriculum, Problem& problem)
    : curriculum_(curriculum),
      problem_(problem),
      week_(problem.day_names, problem.periods_per_day, curriculum.weeks),
      away_(problem.resources.size()),
      lunches_(problem.resources.size()),
      special_(problem.rooms.size()) {
  for (const auto& entry : curriculum.entries) mark(special_, entry.asked_rooms);
}

void LessonMaker::keep(const RuleRow& row, decltype(Rule::what) what) {
  store_.add(row.record(), row.rule(std::move(what)));
}

std::vector<bool> LessonMaker::when(const RuleRow& row) const {
  const Record& record = row.record();
  const auto days = list_items(record["day"]);
  std::string text = record["when"] + (days.empty() ? "," + record["period"] : "");
  for (const std::string_view day : days) text += fmt::format(",{} {}", day, record["period"]);
  return week_.periods(record, text);
}

std::vector<bool> LessonMaker::when_if_given(const RuleRow& row) const {
  const Record& record = row.record();
  return (record["when"] + record["day"] + record["period"]).empty() ? std::vector<bool>()
                                                                     : when(row);
}

void LessonMaker::add_times(const RuleRow& row, bool within) {
  const Record& record = row.record();
  std::vector<bool> barred = when(row);
  if (within) barred.flip();
  const auto events = events_of(curriculum_.selected(row));
  if (!record["room"].empty()) {
    keep(row, Closure{events, barred, curriculum_.rooms.named(record, "room")});
    return;
  }
  const int named = (record["teacher"].empty() ? 0 : 1) + (record["class"].empty() ? 0 : 1);
  if (row.hard() && record["subject"].empty() && named == 0) mark(problem_.breaks, barred);
  if (row.hard() && record["subject"].empty() && named == 1) {
    for (const Index person : curriculum_.people(row)) mark(away_[person], barred);
  }
  barred.flip();
  for (Preference& rule : kept_within(problem_, events, barred)) keep(row, std::move(rule));
}

void LessonMaker::add_rooms(const RuleRow& row) {
  const auto rooms = curriculum_.rooms.named(row.record(), "room");
  // What a lesson's own row says of rooms comes first, unless the rule names its subject.
  Entries entries = curriculum_.selected(row);
  if (row.record()["subject"].empty())
    std::erase_if(entries, [](const auto* entry) { return !entry->any_room; });
  if (row.hard() && !row.record()["subject"].empty()) mark(special_, rooms);
  const auto events = events_of(entries);
  for (const Index event : events) {
    Event& lesson = problem_.events[event];
    lesson.may_lack_room = !row.hard() && (lesson.may_lack_room || !lesson.needs_room);
    lesson.needs_room = true;
    if (row.hard()) housed_.insert(event);
    if (!row.record()["subject"].empty()) mark(invited_[event], rooms);
  }
  keep(row, kept_in_rooms(events, rooms));
}

/// If there are rooms that no subject asks for, a lesson that names none needs one, and prefers
/// those.
void LessonMaker::house_the_rest() {
  std::vector<bool> ordinary = special_;
  ordinary.flip();
  if (std::ranges::count(ordinary, true) == 0) return;
  std::map<std::vector<bool>, std::vector<Index>> by_free_rooms;
  for (const auto& entry : curriculum_.entries) {
    for (const Index event : entry.events) {
      if (!entry.any_room || housed_.contains(event)) continue;
      problem_.events[event].needs_room = true;
      problem_.events[event].may_lack_room = false;
      auto free_rooms = ordinary;
      mark(free_rooms, invited_[event]);
      if (std::ranges::count(free_rooms, false) > 0) by_free_rooms[free_rooms].push_back(event);
    }
  }
  for (auto& [free_rooms, events] : by_free_rooms) {
    problem_.rules.push_back(
        {"ordinary rooms", 1, kept_in_rooms(std::move(events), free_rooms),
         "by default, a lesson that asks for no room leaves special ones free"});
  }
}

void LessonMaker::add_lunch(const RuleRow& row) {
  const Record& record = row.record();
  const int length = record.integer("value", 1, problem_.periods_per_day, 1);
  const auto periods = when(row);
  if (std::ranges::search_n(periods, length, true).empty())
    throw record.error_in("when", fmt::format("this has no {} periods in a row for lunch", length));
  for (const Index person : people(row, Whom::everyone)) {
    mark(lunches_[person].periods, periods);
    lunches_[person].length = std::max(lunches_[person].length, length);
  }
  add_tally(row, {.of = Tally::Of::no_pause, .threshold = length, .marked = periods});
}

void LessonMaker::add_days_between(const RuleRow& row) {
  const int days = row.record().integer("value", 0, 255, 1);
  for (auto& [key, events] : courses_of(curriculum_.selected(row))) {
    spread_.insert(key);
    if (events.size() > 1 && days > 0)
      keep(row, Pairing{std::move(events), Pairing::Is::days_apart, days});
  }
}

void LessonMaker::spread_the_rest() {
  const Rule blank{.name = "spread",
                   .weight = 1,
                   .origin = "by default, a subject's lessons spread over the days"};
  Entries entries;
  for (const auto& entry : curriculum_.entries) entries.push_back(&entry);
  for (const auto& [key, events] : courses_of(entries)) {
    const int count = static_cast<int>(events.size());
    const int days = problem_.days / (key.week ? curriculum_.weeks : 1);
    if (count < 2 || days < 2 || spread_.contains(key)) continue;
    problem_.rules.emplace_back(blank).what =
        Variety{events, Variety::Of::days, std::min(count, days)};
    if (!key.week && curriculum_.weeks > 1 && problem_.periods_per_day <= 64) {
      for (Tally& week : week_by_week({problem_.events[events[0]].name, events, Tally::Of::starts,
                                       (count - 1) / curriculum_.weeks + 1},
                                      problem_.days, curriculum_.weeks))
        problem_.rules.emplace_back(blank).what = std::move(week);
    }
    if (count <= days + 1 || problem_.periods_per_day > 64) continue;
    problem_.rules.emplace_back(blank).what =
        Tally{problem_.events[events[0]].name, events, Tally::Of::starts, (count - 1) / days + 1};
  }
}

/// A pin does not say which of a subject's lessons is there, so it can never pick the wrong one.
void LessonMaker::add_pins(const RuleRow& row) {
  const Record& record = row.record();
  if (record["subject"].empty()) throw record.error("the rule 'pinned' needs a subject");
  Entries entries = curriculum_.selected(row);
  // A row that is copied from a timetable means just the lessons that it was printed for.
  const auto narrow = [&](std::vector<Index> Curriculum::Entry::*list,
                          const std::vector<Index>& named) {
    const auto differs = [&](const auto* entry) { return entry->*list != named; };
    if (!named.empty() && !std::all_of(entries.begin(), entries.end(), differs))
      std::erase_if(entries, differs);
  };
  narrow(&Curriculum::Entry::classes, as_set(row.named("class", curriculum_.classes.names())));
  narrow(&Curriculum::Entry::teachers, as_set(row.named("teacher", curriculum_.teachers)));
  const auto periods = when(row);
  Curriculum::Courses courses;
  for (const auto& [key, events] : courses_of(entries)) {
    // The timetable does not say which block a lesson is in, and `when` says which weeks are meant.
    auto& all = courses[{key.subject, key.classes, key.teachers}];
    all.insert(all.end(), events.begin(), events.end());
  }
  for (const auto& [key, events] : courses) {
    keep(row, Tally{.who = problem_.events[events[0]].name,
                    .events = events,
                    .of = Tally::Of::missed,
                    .marked = periods});
    if (record["room"].empty()) continue;
    if (std::none_of(events.begin(), events.end(),
                     [&](Index e) { return problem_.events[e].needs_room; })) {
      throw record.error("these lessons take no room; give them one in the lessons, or by a rule");
    }
    auto others = curriculum_.rooms.named(record, "room");
    others.flip();
    keep(row, Closure{events, periods, others});
  }
}

void LessonMaker::pair_off(const RuleRow& row, const std::vector<std::vector<Index>>& lists,
                           Pairing::Is is) {
  for (auto& events : turn_by_turn(lists)) keep(row, Pairing{std::move(events), is});
}

void LessonMaker::add_same_start(const RuleRow& row) {
  if (row.record()["subject"].empty())
    throw row.record().error("the rule 'same start' needs one or more subjects");
  std::map<std::optional<int>, std::vector<std::vector<Index>>> by_week;
  for (auto& [key, events] : courses_of(curriculum_.selected_by_name(row)))
    by_week[key.week].push_back(std::move(events));
  if (std::ranges::none_of(by_week, [](const auto& week) { return week.second.size() > 1; }))
    throw row.record().error(
        "the rule 'same start' needs two or more subjects or classes, such as 'French+German'");
  for (const auto& [week, lists] : by_week) pair_off(row, lists, Pairing::Is::same_start);
}

void LessonMaker::add_consecutive(const RuleRow& row) {
  const auto subjects = row.named("subject", curriculum_.subjects);
  if (subjects.size() != 2)
    throw row.record().error(
        "the rule 'consecutive' needs two subjects, such as 'Theory+Practice'");
  const auto courses = courses_of(curriculum_.selected(row));
  const std::size_t before = problem_.rules.size();
  for (const auto& [key, events] : courses) {
    const auto second = courses.find({subjects[1], key.classes, key.teachers, key.block, key.week});
    if (key.subject == subjects[0] && second != courses.end())
      pair_off(row, {events, second->second}, Pairing::Is::consecutive);
  }
  if (problem_.rules.size() == before)
    throw row.record().error("no class has both of these subjects");
}

std::vector<Index> LessonMaker::people(const RuleRow& row, Whom whom) const {
  auto named = curriculum_.people(row);
  if (!named.empty()) return named;
  const bool only_classes = whom == Whom::classes || !row.record()["subject"].empty();
  const std::size_t first = only_classes ? curriculum_.teachers.size() : 0;
  named.resize(problem_.resources.size() - first);
  std::iota(named.begin(), named.end(), first);
  return named;
}

const Resource& LessonMaker::with_all_options(Index person) const {
  const std::size_t teachers = curriculum_.teachers.size();
  return person < teachers ? problem_.resources[person]
                           : curriculum_.classes.cohorts()[person - teachers];
}

std::vector<Resource> LessonMaker::lessons_of(const RuleRow& row, Index person) const {
  const auto subjects = row.named("subject", curriculum_.subjects);
  if (subjects.empty()) return {problem_.resources[person]};
  const Resource& all = with_all_options(person);
  std::vector<Resource> parts;
  parts.reserve(subjects.size());
  for (const Index subject : subjects) {
    parts.push_back({curriculum_.subjects[subject] + " of " + all.name,
                     curriculum_.of_subject(all.events, subject)});
  }
  return parts;
}

void LessonMaker::keep_weekly(const RuleRow& row, Tally tally) {
  if (tally.days != a_week) return keep(row, std::move(tally));
  for (Tally& week : week_by_week(std::move(tally), problem_.days, curriculum_.weeks))
    keep(row, std::move(week));
}

void LessonMaker::add_tally(const RuleRow& row, const Tally& blank, Whom whom) {
  for (const Index person : people(row, whom)) {
    for (auto& [name, events] : lessons_of(row, person)) {
      if (events.empty()) continue;
      Tally tally = blank;
      tally.who = std::move(name);
      tally.events = std::move(events);
      if (tally.of == Tally::Of::gaps || tally.of == Tally::Of::lateness)
        mark(tally.marked = away_[person], problem_.breaks);
      if (tally.of == Tally::Of::gaps) {
        tally.pause = lunches_[person].periods;
        tally.threshold = lunches_[person].length;
      }
      keep_weekly(row, std::move(tally));
    }
  }
}

void LessonMaker::add_site_tally(const RuleRow& row, const Tally& blank) {
  if (problem_.sites.empty()) {
    throw row.record().error(fmt::format(
        "the rule '{}' needs rooms at two or more sites: give the rooms a column 'site'",
        row.kind()));
  }
  // Where a class goes for a block depends on what each student takes.
  for (const Index person : people(row, Whom::everyone)) {
    Tally tally = blank;
    tally.who = problem_.resources[person].name;
    tally.events = with_all_options(person).events;
    keep_weekly(row, std::move(tally));
  }
}

}  // namespace ferz::timetable::detail
