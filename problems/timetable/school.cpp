// Reads the lessons file.

#include "problems/timetable/school.hpp"

#include <algorithm>
#include <set>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/blocks.hpp"
#include "problems/timetable/detail/lesson_rules.hpp"
#include "problems/timetable/detail/limits.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/week.hpp"
#include "problems/timetable/detail/words.hpp"

namespace ferz::timetable {
namespace {

class LessonReader {
 public:
  explicit LessonReader(const SchoolWeek& week) {
    if (week.cycle < 1 || week.cycle > SchoolWeek::max_cycle)
      throw Error(fmt::format("a cycle has 1 to {} weeks", SchoolWeek::max_cycle));
    if (week.periods.empty() ||
        (week.periods.size() > 1 && week.periods.size() != week.days.size())) {
      throw Error(fmt::format("there are {} days, and numbers of periods for {}", week.days.size(),
                              week.periods.size()));
    }
    curriculum_.weeks = week.cycle;
    Problem& problem = school_.problem;
    problem = {.days = static_cast<int>(week.days.size()) * week.cycle,
               .periods_per_day = std::ranges::max(week.periods),
               .noun = "lesson",
               .day_names = detail::cycle_days(week.days, week.cycle)};
    validate(problem);
    for (int hour = 1; hour <= problem.periods_per_day; ++hour)
      school_.hours.push_back(std::to_string(hour));
    problem.period_names = detail::weekly_period_names(problem);
    for (int day = 0; day < problem.days; ++day) {
      for (int hour = 0; hour < problem.periods_per_day; ++hour)
        problem.breaks.push_back(hour >= week.periods[day % week.periods.size()]);
    }
  }

  School read(const SchoolFiles& files) && {
    listed_rooms_ = files.rooms != nullptr;
    if (listed_rooms_) curriculum_.rooms = detail::read_rooms(*files.rooms, true, school_.warnings);
    Sheet sheet(*files.lessons,
                {{{"subject", "subjects"}, true},
                 {{"teacher", "teachers"}, true},
                 {{"class", "classes"}, true},
                 {{"per_week", "perweek", "periods_per_week", "periods"}, curriculum_.weeks == 1},
                 {{"length"}},
                 {{"room", "rooms"}},
                 {{"students", "size"}},
                 {{"block"}},
                 {{"per_cycle", "percycle", "periods_per_cycle"}},
                 {{"week"}}},
                &school_.warnings);
    std::vector<Record> records;
    while (const Record* record = sheet.next()) {
      for (const auto& [week, periods] : weekly_loads(*record)) {
        if (add_row(*record, week, periods)) records.push_back(*record);
      }
    }
    if (records.empty()) throw files.lessons->error("the file lists no lesson");
    Problem& problem = school_.problem;
    problem.rooms = curriculum_.rooms.names.list();
    problem.sites = curriculum_.rooms.sites;
    detail::validate_at(*files.lessons, problem);
    for (std::size_t i = 0; i < records.size(); ++i) give_rooms(records[i], curriculum_.entries[i]);
    detail::Attendances().add(*files.lessons, curriculum_.classes.attendances());
    curriculum_.classes.close();
    school_.classes = curriculum_.classes.audiences();
    problem.resources = school_.teachers;
    const auto& cohorts = curriculum_.classes.cohorts();
    problem.resources.insert(problem.resources.end(), cohorts.begin(), cohorts.end());
    detail::tie_blocks(curriculum_, records, problem);
    detail::validate_at(*files.lessons, problem);
    detail::add_lesson_rules(files.rules, curriculum_, school_);
    detail::validate_at(files.rules != nullptr ? *files.rules : *files.lessons, problem);
    return std::move(school_);
  }

 private:
  static bool says_none(const std::string& cell) { return cell == "-" || folded(cell) == "none"; }

  /// The spelling that is kept. Any other is worth a warning, since it may be meant as another
  /// name.
  const std::string& spelling(const Record& record, const Names& names, Index number,
                              const std::string& typed) {
    if (names[number] != typed && respelt_.insert(typed).second) {
      school_.warnings.push_back(fmt::format("{}: {} is taken to be {}", record.origin(),
                                             quote(typed), quote(names[number])));
    }
    return names[number];
  }

  /// The periods that a row has in each week, or in the whole cycle.
  [[nodiscard]] std::map<std::optional<int>, int> weekly_loads(const Record& record) const {
    const bool by_cycle = !record["per_cycle"].empty();
    if (curriculum_.weeks == 1 && (by_cycle || !record["week"].empty())) {
      throw record.error_in(
          by_cycle ? "per_cycle" : "week",
          "'per_cycle' and 'week' need a cycle of several weeks, as --cycle 2 gives");
    }
    if (by_cycle && !record["per_week"].empty())
      throw record.error_in("per_cycle", "a row has 'per_week' or 'per_cycle', and not both");
    const int periods =
        record.integer(by_cycle ? "per_cycle" : "per_week", 0, Problem::max_periods);
    if (!record["week"].empty()) {
      const auto week = detail::week_named(record["week"], curriculum_.weeks);
      if (week) return {{week, periods}};
      throw record.error_in("week", fmt::format("a week is one of A to {}, not {}",
                                                static_cast<char>('A' + curriculum_.weeks - 1),
                                                quote(record["week"])));
    }
    if (by_cycle || curriculum_.weeks == 1) return {{std::nullopt, periods}};
    std::map<std::optional<int>, int> loads;
    for (int week = 0; week < curriculum_.weeks; ++week) loads[week] = periods;
    return loads;
  }

  /// Those of the week that its days have. The list is empty if that is all of them.
  [[nodiscard]] std::vector<bool> open_periods(std::optional<int> week) const {
    const Problem& problem = school_.problem;
    std::vector<bool> open = problem.breaks;
    open.flip();
    for (int period = 0; week && period < problem.periods(); ++period) {
      if (period * curriculum_.weeks / problem.periods() != *week) open[period] = false;
    }
    return std::ranges::count(open, false) == 0 ? std::vector<bool>() : open;
  }

  bool add_row(const Record& record, std::optional<int> week, int periods) {
    Problem& problem = school_.problem;
    const std::string& subject = record.text("subject");
    const int length = record.integer("length", 1, Problem::max_periods, 1);
    if (periods == 0) return false;
    if (length > periods)
      throw record.error_in(
          "per_week",
          fmt::format("'per_week' counts periods, so it cannot be less than the length of {}",
                      length));
    if (record["teacher"].empty() && record["class"].empty())
      throw record.error("a lesson needs a teacher or a class");
    auto& entry = curriculum_.entries.emplace_back();
    entry.subject = curriculum_.subjects.add(subject);
    entry.week = week;
    if (!record["block"].empty()) entry.block = blocks_.add(record["block"]);
    for (int done = 0; done < periods; done += length)
      entry.events.push_back(static_cast<Index>(problem.events.size() + entry.events.size()));
    if (entry.events.back() >= Problem::max_events)
      throw record.error(fmt::format("a school has at most {} lessons", Problem::max_events));
    const auto teachers = names_in(record["teacher"]);
    const auto classes = names_in(record["class"]);
    named_.add(record, entry.events.size() * (teachers.size() + classes.size()));
    Lesson lesson{spelling(record, curriculum_.subjects, entry.subject, subject)};
    for (const std::string& name : teachers) {
      const Index teacher = entry.teachers.emplace_back(curriculum_.teachers.add(name));
      if (teacher == school_.teachers.size()) school_.teachers.push_back({name});
      lesson.teachers += (lesson.teachers.empty() ? "" : "+") +
                         spelling(record, curriculum_.teachers, teacher, name);
    }
    for (const std::string& name : classes) {
      const Index group =
          entry.classes.emplace_back(curriculum_.classes.add(record, name, entry.events));
      lesson.classes += (lesson.classes.empty() ? "" : "+") +
                        spelling(record, curriculum_.classes.names(), group, name);
    }
    entry.teachers = detail::as_set(entry.teachers);
    entry.classes = detail::as_set(entry.classes);
    for (const Index teacher : entry.teachers) {
      auto& events = school_.teachers[teacher].events;
      events.insert(events.end(), entry.events.begin(), entry.events.end());
    }
    const auto open = open_periods(week);
    for (int left = periods; left > 0; left -= length) {
      problem.events.push_back(
          {.name = detail::lesson_name(lesson.subject, lesson.classes, lesson.teachers),
           .length = std::min(length, left),
           .periods = open,
           .origin = record.origin()});
      school_.lessons.push_back(lesson);
    }
    for (const std::string& name :
         names_in(listed_rooms_ || says_none(record["room"]) ? "" : record["room"]))
      curriculum_.rooms.add(record, name, INT32_MAX);
    return true;
  }

  void give_rooms(const Record& record, detail::Curriculum::Entry& entry) {
    const detail::RoomList& list = curriculum_.rooms;
    const bool none = says_none(record["room"]) && !list.labels.find(record["room"]);
    entry.any_room = record["room"].empty();
    std::vector<bool> rooms =
        entry.any_room || none ? std::vector(list.seats.size(), true) : list.named(record, "room");
    entry.asked_rooms = entry.any_room || none ? std::vector<bool>() : rooms;
    const int students = record.integer("students", 0, 1'000'000, 0);
    for (std::size_t room = 0; room < rooms.size(); ++room)
      rooms[room] = rooms[room] && students <= list.seats[room];
    for (const Index index : entry.events) {
      Event& event = school_.problem.events[index];
      event.needs_room = !entry.any_room && !none;
      event.rooms = rooms;
    }
  }

  School school_;
  detail::Curriculum curriculum_;
  /// Of the teachers and classes as the rows name them.
  detail::Attendances named_;
  Names blocks_;
  bool listed_rooms_ = false;
  std::set<std::string> respelt_;
};

}  // namespace

School read_school(const SchoolFiles& files, const SchoolWeek& week) {
  return LessonReader(week).read(files);
}

School read_school(const SchoolFiles& files, const std::vector<std::string>& days,
                   int periods_per_day) {
  return read_school(files, {days, {periods_per_day}});
}

}  // namespace ferz::timetable
