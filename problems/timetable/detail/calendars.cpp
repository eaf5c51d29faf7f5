#include "problems/timetable/detail/calendars.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "problems/common/detail/calendar.hpp"
#include "problems/common/detail/names.hpp"
#include "problems/common/error.hpp"
#include "problems/timetable/detail/lists.hpp"

namespace ferz::timetable::detail {
namespace {

/// Makes a file for each owner out of the appointments of the events.
class CalendarWriter {
 public:
  CalendarWriter(std::vector<std::optional<Appointment>> by_event, const CalendarSink& sink)
      : by_event_(std::move(by_event)), sink_(sink) {}

  void write(std::string_view kind, const std::vector<Resource>& owners) {
    for (const Resource& owner : owners) {
      std::vector<Appointment> list;
      for (const Index event : owner.events) {
        if (by_event_[event]) list.push_back(*by_event_[event]);
      }
      if (!list.empty())
        sink_(file_name(kind, owner.name), icalendar(fmt::format("{} {}", kind, owner.name), list));
    }
  }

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
  const CalendarSink& sink_;
  std::set<std::string> taken_;
};

Date working_day(Date first, int count) {
  for (;; first += std::chrono::days(1)) {
    if (std::chrono::weekday(first).iso_encoding() <= 5 && count-- == 0) return first;
  }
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

void school_calendars(const School& school, const Timetable& timetable, const Term& term,
                      const CalendarSink& sink) {
  const Problem& problem = school.problem;
  if (std::ssize(term.bells) != problem.periods_per_day)
    throw Error("a calendar needs the times of each period");
  const auto dates = first_dates(problem.day_names, term.first_day);
  const int cycle = static_cast<int>((dates.back() - dates[0]).count()) / 7 + 1;
  const Date end = std::max(term.first_day, dates[0]) + std::chrono::weeks(term.weeks);
  std::vector<std::optional<Appointment>> entries(timetable.size());
  std::map<std::string_view, int> seen;
  for (Index event = 0; event < timetable.size(); ++event) {
    const std::string& name = problem.events[event].name;
    const int turn = seen[name]++;
    const auto& place = timetable[event];
    if (!place) continue;
    const Lesson& lesson = school.lessons[event];
    const int hour = place->period % problem.periods_per_day;
    Date date = dates[place->period / problem.periods_per_day];
    if (date < term.first_day) date += std::chrono::weeks(cycle);
    if (date >= end) continue;
    entries[event] = {fmt::format("{}/{}/{}", iso_date(term.first_day), name, turn),
                      lesson.subject + (lesson.classes.empty() ? "" : " " + lesson.classes),
                      place->room ? problem.rooms[*place->room] : "",
                      lesson.teachers,
                      date,
                      term.bells[hour].first,
                      term.bells[hour + problem.events[event].length - 1].second,
                      static_cast<int>((end - date).count() - 1) / (7 * cycle) + 1,
                      cycle};
  }
  CalendarWriter writer(std::move(entries), sink);
  writer.write("class", school.classes);
  writer.write("teacher", school.teachers);
  writer.write("room", room_users(problem, timetable));
}

void session_calendars(const Session& session, const Timetable& timetable, const Term& term,
                       const CalendarSink& sink) {
  const Problem& problem = session.problem;
  const int bells = static_cast<int>(term.bells.size());
  if (bells == 0) throw Error("a calendar needs the times of each period");
  std::vector<Appointment> by_period(problem.periods());
  for (const Sitting& sitting : session.sittings) {
    const auto [start, end] =
        term.bells[sitting.period % (sitting.date ? problem.periods_per_day : bells) % bells];
    Appointment& entry = by_period[sitting.period];
    entry.date = sitting.date.value_or(working_day(term.first_day, sitting.period / bells));
    entry.start = sitting.start.value_or(start);
    entry.end = entry.start + sitting.length.value_or(end - start);
  }
  std::vector<std::optional<Appointment>> entries(timetable.size());
  for (Index exam = 0; exam < timetable.size(); ++exam) {
    const auto& place = timetable[exam];
    if (!place) continue;
    Appointment& entry = entries[exam].emplace(by_period[place->period]);
    entry.summary = problem.events[exam].name;
    entry.key = iso_date(by_period[session.sittings[0].period].date) + "/" + entry.summary;
    if (place->room) entry.location = problem.rooms[*place->room];
    if (!session.minutes.empty() && session.minutes[exam] > 0)
      entry.end = entry.start + session.minutes[exam];
  }
  const Resource all{"exams", every(timetable.size())};
  CalendarWriter writer(std::move(entries), sink);
  writer.write("all", {all});
  writer.write("room", room_users(problem, timetable));
  writer.write("student", problem.resources);
}

}  // namespace ferz::timetable::detail
