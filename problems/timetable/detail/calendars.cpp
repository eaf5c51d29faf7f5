#include "problems/timetable/detail/calendars.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "problems/common/detail/names.hpp"
#include "problems/common/error.hpp"
#include "problems/timetable/detail/invigilation.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/moves.hpp"

namespace ferz::timetable::detail {
namespace {

/// Makes a calendar for each owner out of the appointments of the events. In place of a UID, those
/// have a key that tells them apart.
class CalendarMaker {
 public:
  explicit CalendarMaker(std::vector<std::optional<Appointment>> by_event)
      : by_event_(std::move(by_event)) {}

  void add(std::string_view kind, const std::vector<Resource>& owners) {
    for (const Resource& owner : owners) {
      Calendar calendar{fmt::format("{} {}", kind, owner.name)};
      for (const Index event : owner.events) {
        if (!by_event_[event]) continue;
        Appointment& entry = calendar.appointments.emplace_back(*by_event_[event]);
        entry.uid = calendar_uid(calendar.name + "/" + entry.uid);
        for (std::string* text : {&entry.summary, &entry.location, &entry.description})
          *text = calendar_text(*text);
      }
      if (!calendar.appointments.empty())
        calendars[file_name(kind, owner.name)] = std::move(calendar);
    }
  }

  Calendars calendars;

 private:
  std::string file_name(std::string_view kind, std::string name) {
    std::size_t length = std::min<std::size_t>(name.size(), 120);
    while (length > 0 && (name[length] & 0xc0) == 0x80) --length;
    name.resize(length);
    std::replace_if(
        name.begin(), name.end(),
        [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; }, '_');
    const std::string stem = fmt::format("{}-{}", kind, name);
    std::string unique = stem;
    for (int copy = 2; !taken_.insert(folded(unique)).second; ++copy)
      unique = fmt::format("{}-{}", stem, copy);
    return unique + ".ics";
  }

  std::vector<std::optional<Appointment>> by_event_;
  std::set<std::string> taken_;
};

Date working_day(Date first, int count) {
  for (;; first += std::chrono::days(1)) {
    if (std::chrono::weekday(first).iso_encoding() <= 5 && count-- == 0) return first;
  }
}

/// A saved timetable does not say which of the lessons that look alike is where. So that its
/// calendars are those of the run that saved it, they count in the order of the week.
std::vector<int> lesson_turns(const Problem& problem, const Timetable& timetable) {
  std::vector<int> turns(timetable.size());
  std::map<std::string_view, int> seen;
  for (Index event = 0; event < turns.size(); ++event)
    turns[event] = seen[problem.events[event].name]++;
  std::vector<int> sorted(turns.size());
  for (const auto& group : twins(problem)) {
    auto by_time = group;
    std::ranges::stable_sort(by_time, {}, [&](Index event) {
      return timetable[event] ? timetable[event]->period : problem.periods();
    });
    for (std::size_t i = 0; i < group.size(); ++i) sorted[by_time[i]] = turns[group[i]];
  }
  return sorted;
}

}  // namespace

std::vector<Date> first_dates(const std::vector<std::string>& days, Date first_day) {
  const bool named = std::all_of(days.begin(), days.end(),
                                 [](const auto& day) { return parse_weekday(day).has_value(); });
  if (!named && days.size() > 7 && days.size() % 5 != 0) {
    throw Error(fmt::format(
        "a calendar needs to know the weekdays of these {} days; give them names such as 'Mon A'",
        days.size()));
  }
  const auto weekday = [&](std::size_t day) {
    return named ? *parse_weekday(days[day])
                 : std::chrono::weekday(1 + (days.size() > 7 ? day % 5 : day));
  };
  // The cycle starts in the week of the first day, or in the next if all its lessons are over.
  std::vector<Date> dates{first_day - (std::chrono::weekday(first_day) - weekday(0))};
  std::size_t first_week = 1;
  for (std::size_t day = 1; day < days.size(); ++day) {
    const Date next = dates.back() + std::chrono::days(1);
    dates.push_back(next + (weekday(day) - std::chrono::weekday(next)));
    if (dates.back() - dates[0] < std::chrono::weeks(1)) first_week = day + 1;
  }
  const std::chrono::weeks late(dates[first_week - 1] < first_day ? 1 : 0);
  for (Date& date : dates) date += late;
  return dates;
}

Calendars school_calendars(const School& school, const Timetable& timetable, const Term& term) {
  const Problem& problem = school.problem;
  if (std::ssize(term.bells) != problem.periods_per_day)
    throw Error("a calendar needs the times of each period");
  const auto dates = first_dates(problem.day_names, term.first_day);
  const int cycle = static_cast<int>((dates.back() - dates[0]).count()) / 7 + 1;
  const Date end = std::max(term.first_day, dates[0]) + std::chrono::weeks(term.weeks);
  std::vector<std::optional<Appointment>> entries(timetable.size());
  const auto turns = lesson_turns(problem, timetable);
  for (Index event = 0; event < timetable.size(); ++event) {
    const auto& place = timetable[event];
    if (!place) continue;
    const Lesson& lesson = school.lessons[event];
    const int hour = place->period % problem.periods_per_day;
    Date date = dates[place->period / problem.periods_per_day];
    if (date < term.first_day) date += std::chrono::weeks(cycle);
    if (date >= end) continue;
    const int times = static_cast<int>((end - date).count() - 1) / (7 * cycle) + 1;
    entries[event] = {
        fmt::format("{}/{}/{}", iso_date(term.first_day), problem.events[event].name, turns[event]),
        lesson.subject + (lesson.classes.empty() ? "" : " " + lesson.classes),
        place->room ? problem.rooms[*place->room] : "",
        lesson.teachers,
        {date, term.bells[hour].first, term.bells[hour + problem.events[event].length - 1].second,
         times, times > 1 ? cycle : 1, term.zone}};
  }
  CalendarMaker maker(std::move(entries));
  maker.add("class", school.classes);
  maker.add("teacher", school.teachers);
  maker.add("room", room_users(problem, timetable));
  return std::move(maker.calendars);
}

Calendars session_calendars(const Session& session, const Timetable& timetable, const Term& term) {
  const Problem& problem = session.problem;
  const int bells = static_cast<int>(term.bells.size());
  if (bells == 0) throw Error("a calendar needs the times of each period");
  std::vector<Appointment::When> by_period(problem.periods());
  for (const Sitting& sitting : session.sittings) {
    const auto [start, end] =
        term.bells[sitting.period % (sitting.date ? problem.periods_per_day : bells) % bells];
    Appointment::When& when = by_period[sitting.period];
    when.date = sitting.date.value_or(working_day(term.first_day, sitting.period / bells));
    when.start = sitting.start.value_or(start);
    when.end = when.start + sitting.length.value_or(end - start);
    when.zone = term.zone;
  }
  std::vector<std::optional<Appointment>> entries(timetable.size());
  for (Index exam = 0; exam < timetable.size(); ++exam) {
    const auto& place = timetable[exam];
    if (!place) continue;
    Appointment& entry = entries[exam].emplace();
    entry.when = by_period[place->period];
    entry.summary = problem.events[exam].name;
    entry.uid = iso_date(by_period[session.sittings[0].period].date) + "/" + entry.summary;
    if (place->room) entry.location = problem.rooms[*place->room];
    if (!session.minutes.empty() && session.minutes[exam] > 0)
      entry.when.end = entry.when.start + session.minutes[exam];
  }
  const Resource all{"exams", every(timetable.size())};
  CalendarMaker maker(std::move(entries));
  maker.add("all", {all});
  maker.add("room", room_users(problem, timetable));
  maker.add("student", problem.resources);
  maker.add("invigilator", watched_exams(session, timetable));
  return std::move(maker.calendars);
}

}  // namespace ferz::timetable::detail
