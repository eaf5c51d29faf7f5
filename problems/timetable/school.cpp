// Reads the lessons file.

#include "problems/timetable/school.hpp"

#include <set>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/lesson_rules.hpp"
#include "problems/timetable/detail/limits.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/words.hpp"

namespace ferz::timetable {
namespace {

class LessonReader {
 public:
  LessonReader(const std::vector<std::string>& days, int periods_per_day) {
    Problem& problem = school_.problem;
    problem = {.days = static_cast<int>(days.size()),
               .periods_per_day = periods_per_day,
               .noun = "lesson",
               .day_names = days};
    validate(problem);
    for (int hour = 1; hour <= periods_per_day; ++hour)
      school_.hours.push_back(std::to_string(hour));
    problem.period_names = detail::weekly_period_names(problem);
  }

  School read(const SchoolFiles& files) && {
    listed_rooms_ = files.rooms != nullptr;
    if (listed_rooms_) curriculum_.rooms = detail::read_rooms(*files.rooms, school_.warnings);
    Sheet sheet(*files.lessons,
                {{{"subject", "subjects"}, true},
                 {{"teacher", "teachers"}, true},
                 {{"class", "classes"}, true},
                 {{"per_week", "perweek", "periods_per_week", "periods"}, true},
                 {{"length"}},
                 {{"room", "rooms"}},
                 {{"students", "size"}}},
                &school_.warnings);
    std::vector<Record> records;
    while (const Record* record = sheet.next()) {
      if (add_row(*record)) records.push_back(*record);
    }
    if (records.empty()) throw files.lessons->error("the file lists no lesson");
    Problem& problem = school_.problem;
    problem.rooms = curriculum_.rooms.names.list();
    detail::validate_at(*files.lessons, problem);
    for (std::size_t i = 0; i < records.size(); ++i) give_rooms(records[i], curriculum_.entries[i]);
    detail::Attendances().add(*files.lessons, curriculum_.classes.attendances());
    curriculum_.classes.close();
    school_.classes = curriculum_.classes.audiences();
    problem.resources = school_.teachers;
    const auto& cohorts = curriculum_.classes.cohorts();
    problem.resources.insert(problem.resources.end(), cohorts.begin(), cohorts.end());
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

  bool add_row(const Record& record) {
    Problem& problem = school_.problem;
    const std::string& subject = record.text("subject");
    const int periods = record.integer("per_week", 0, Problem::max_periods);
    const int length = record.integer("length", 1, Problem::max_periods, 1);
    if (periods == 0) return false;
    if (length > periods)
      throw record.error(fmt::format(
          "'per_week' counts periods, so it cannot be less than the length of {}", length));
    if (record["teacher"].empty() && record["class"].empty())
      throw record.error("a lesson needs a teacher or a class");
    auto& entry = curriculum_.entries.emplace_back();
    entry.subject = curriculum_.subjects.add(subject);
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
    for (int left = periods; left > 0; left -= length) {
      problem.events.push_back(
          {.name = detail::lesson_name(lesson.subject, lesson.classes, lesson.teachers),
           .length = std::min(length, left),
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
  bool listed_rooms_ = false;
  std::set<std::string> respelt_;
};

}  // namespace

School read_school(const SchoolFiles& files, const std::vector<std::string>& days,
                   int periods_per_day) {
  return LessonReader(days, periods_per_day).read(files);
}

}  // namespace ferz::timetable
