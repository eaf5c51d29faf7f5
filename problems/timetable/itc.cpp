#include "problems/timetable/itc.hpp"

#include <algorithm>
#include <map>

#include "problems/timetable/detail/fields.hpp"
#include "problems/timetable/detail/limits.hpp"

namespace ferz::timetable {
namespace {

/// The position of each name of one kind.
class Declared {
 public:
  explicit Declared(const char* kind) : kind_(kind) {}

  Index add(const Lines& lines, std::string_view name) {
    const auto [entry, is_new] = positions_.try_emplace(std::string(name), positions_.size());
    if (!is_new) throw lines.error(fmt::format("the {} {} is declared twice", kind_, quote(name)));
    return entry->second;
  }

  [[nodiscard]] Index find(const Lines& lines, std::string_view name) const {
    if (const auto found = positions_.find(name); found != positions_.end()) return found->second;
    throw lines.error(fmt::format("the {} {} was never declared", kind_, quote(name)));
  }

 private:
  const char* kind_;
  std::map<std::string, Index, std::less<>> positions_;
};

int period_in(const Lines& lines, const Problem& problem, std::string_view day,
              std::string_view period) {
  const int first =
      detail::number_in(lines, day, "the day", 0, problem.days - 1) * problem.periods_per_day;
  return first + detail::number_in(lines, period, "the period", 0, problem.periods_per_day - 1);
}

class ItcReader {
 public:
  explicit ItcReader(Lines& lines) : lines_(lines) {}

  Problem read() && {
    read_header();
    section("courses", "ROOMS:", &ItcReader::read_course);
    section("rooms", "CURRICULA:", &ItcReader::read_room);
    section("curricula", "UNAVAILABILITY_CONSTRAINTS:", &ItcReader::read_curriculum);
    section("constraints", "END.", &ItcReader::read_unavailability);
    if (!detail::next_fields(lines_).empty()) throw lines_.error("there is more after END.");
    add_rules();
    return std::move(problem_);
  }

 private:
  struct Course {
    std::vector<Index> lectures;
    int least_days;
    int students;
  };

  static constexpr int most = 1'000'000;

  detail::Fields next(std::string_view awaited) {
    auto fields = detail::next_fields(lines_);
    if (!fields.empty()) return fields;
    if (lines_.number() == 0) throw Error(lines_.name() + ": is empty");
    throw lines_.error(fmt::format("the file is cut short: it ends before {}", awaited));
  }

  static bool is_mark(const detail::Fields& fields, std::string_view mark) {
    return fields.size() == 1 && lower_case(fields[0]) == lower_case(mark);
  }

  void read_header() {
    const std::map<std::string, std::pair<int, int>> ranges{
        {"courses", {0, Problem::max_events}},
        {"rooms", {0, Problem::max_rooms}},
        {"days", {1, Problem::max_periods / 64}},
        {"periods_per_day", {1, 64}},
        {"curricula", {0, most}},
        {"constraints", {0, 10 * most}}};
    for (auto fields = next("COURSES:"); !is_mark(fields, "COURSES:"); fields = next("COURSES:")) {
      const std::string_view line(fields.front().begin(), fields.back().end());
      const auto colon = line.find(':');
      const std::string key = lower_case(trim(line.substr(0, colon)));
      if (colon != std::string_view::npos && key == "name") continue;
      const auto range = ranges.find(key);
      if (colon == std::string_view::npos || range == ranges.end()) {
        throw lines_.error(quote(line) +
                           " is no line of an ITC-2007 header, such as 'Courses: 30'");
      }
      const auto [least, greatest] = range->second;
      const int value =
          detail::number_in(lines_, trim(line.substr(colon + 1)), key, least, greatest);
      if (!header_.emplace(key, value).second)
        throw lines_.error("the header gives " + key + " twice");
    }
    for (const auto& [key, range] : ranges) {
      if (!header_.contains(key)) throw lines_.error("the header does not give " + key);
    }
    problem_.days = header_["days"];
    problem_.periods_per_day = header_["periods_per_day"];
  }

  void section(const std::string& key, const char* end,
               void (ItcReader::*read_line)(const detail::Fields&)) {
    const int declared = header_[key];
    int found = 0;
    for (auto fields = next(end); !is_mark(fields, end); fields = next(end)) {
      if (++found > declared) {
        throw lines_.error(fmt::format("expected {} after the header's {} {}", end, declared, key));
      }
      (this->*read_line)(fields);
    }
    if (found == declared) return;
    throw lines_.error(
        fmt::format("the header declares {} {}, and {} are listed", declared, key, found));
  }

  void read_course(const detail::Fields& fields) {
    detail::require_fields(lines_, fields, "COURSE TEACHER LECTURES LEAST_DAYS STUDENTS");
    course_names_.add(lines_, fields[0]);
    const int lectures = detail::number_in(lines_, fields[2], "the lectures", 0, most);
    if (problem_.events.size() + lectures > Problem::max_events) {
      throw lines_.error(fmt::format("a timetable has at most {} lectures", Problem::max_events));
    }
    Course course{{},
                  detail::number_in(lines_, fields[3], "the least days", 0, most),
                  detail::number_in(lines_, fields[4], "the students", 0, most)};
    auto& taught = teachers_[std::string(fields[1])];
    for (int i = 0; i < lectures; ++i) {
      course.lectures.push_back(static_cast<Index>(problem_.events.size()));
      taught.push_back(course.lectures.back());
      problem_.events.push_back({.name = std::string(fields[0]), .needs_room = true});
    }
    problem_.resources.push_back({fmt::format("course {}", fields[0]), course.lectures});
    courses_.push_back(std::move(course));
  }

  void read_room(const detail::Fields& fields) {
    detail::require_fields(lines_, fields, "ROOM SEATS");
    room_names_.add(lines_, fields[0]);
    problem_.rooms.emplace_back(fields[0]);
    seats_.push_back(detail::number_in(lines_, fields[1], "the seats", 0, most));
  }

  void read_curriculum(const detail::Fields& fields) {
    if (fields.size() < 2) throw lines_.error("expected CURRICULUM SIZE and its courses");
    curriculum_names_.add(lines_, fields[0]);
    const int size = detail::number_in(lines_, fields[1], "a curriculum's size", 0, most);
    if (size != std::ssize(fields) - 2) {
      throw lines_.error(
          fmt::format("the curriculum declares {} courses, and lists {}", size, fields.size() - 2));
    }
    Resource curriculum{fmt::format("curriculum {}", fields[0])};
    Declared listed("curriculum's course");
    for (std::size_t i = 2; i < fields.size(); ++i) {
      const auto& lectures = courses_[course_names_.find(lines_, fields[i])].lectures;
      listed.add(lines_, fields[i]);
      attendances_.add(lines_, lectures.size());
      curriculum.events.insert(curriculum.events.end(), lectures.begin(), lectures.end());
    }
    problem_.resources.push_back(std::move(curriculum));
  }

  void read_unavailability(const detail::Fields& fields) {
    detail::require_fields(lines_, fields, "COURSE DAY PERIOD");
    const Course& course = courses_[course_names_.find(lines_, fields[0])];
    const int period = period_in(lines_, problem_, fields[1], fields[2]);
    for (const Index lecture : course.lectures) {
      problem_.events[lecture].periods.resize(problem_.periods(), true);
      problem_.events[lecture].periods[period] = false;
    }
  }

  void add_rules() {
    const auto curricula_end = static_cast<Index>(problem_.resources.size());
    for (auto& [name, lectures] : teachers_) {
      problem_.resources.push_back({"teacher " + name, std::move(lectures)});
    }
    detail::validate_at(lines_, problem_);
    detail::RuleStore rules(problem_);
    for (const Course& course : courses_) {
      Preference capacity{.events = course.lectures};
      for (const int seats : seats_) capacity.rooms.push_back(std::max(course.students - seats, 0));
      rules.add(lines_, {"room capacity", 1, std::move(capacity)});
      rules.add(lines_, {"working days", 5,
                         Variety{course.lectures, Variety::Of::days, course.least_days}});
    }
    for (auto resource = static_cast<Index>(courses_.size()); resource < curricula_end;
         ++resource) {
      rules.add(lines_, {"isolated lectures", 2, Isolation{resource}});
    }
    for (const Course& course : courses_) {
      rules.add(lines_, {"room stability", 1, Variety{course.lectures, Variety::Of::rooms, 0, 1}});
    }
  }

  Lines& lines_;
  Problem problem_;
  std::map<std::string, int> header_;
  Declared course_names_{"course"};
  Declared room_names_{"room"};
  Declared curriculum_names_{"curriculum"};
  detail::Attendances attendances_;
  std::vector<Course> courses_;
  std::vector<int> seats_;
  std::map<std::string, std::vector<Index>> teachers_;
};

}  // namespace

Problem read_itc(Lines& lines) { return ItcReader(lines).read(); }

std::string itc_solution(const Problem& problem, const Timetable& timetable) {
  std::string text;
  for (std::size_t first = 0, end = 0; first < timetable.size(); first = end) {
    const std::string& course = problem.events[first].name;
    std::map<int, Index> rooms;
    for (; end < timetable.size() && problem.events[end].name == course; ++end) {
      if (timetable[end]) rooms[timetable[end]->period] = timetable[end]->room.value();
    }
    for (const auto& [period, room] : rooms) {
      text += fmt::format("{} {} {} {}\n", course, problem.rooms[room],
                          period / problem.periods_per_day, period % problem.periods_per_day);
    }
  }
  return text;
}

Given read_itc_solution(Lines& lines, const Problem& problem) {
  Declared rooms("room");
  for (const auto& room : problem.rooms) rooms.add(lines, room);
  // A course has a resource even if it has no lecture.
  Declared courses("course");
  constexpr std::string_view prefix = "course ";
  for (const Resource& resource : problem.resources) {
    if (resource.name.starts_with(prefix)) courses.add(lines, resource.name.substr(prefix.size()));
  }
  Given given{Timetable(problem.events.size())};
  for (detail::Fields fields; !(fields = detail::next_entry(lines)).empty();) {
    detail::require_fields(lines, fields, "COURSE ROOM DAY PERIOD");
    const auto& lectures = problem.resources[courses.find(lines, fields[0])].events;
    const Placement place{period_in(lines, problem, fields[2], fields[3]),
                          rooms.find(lines, fields[1])};
    const auto slot = std::find_if(lectures.begin(), lectures.end(), [&](Index lecture) {
      return !given.timetable[lecture] || given.timetable[lecture]->period == place.period;
    });
    if (slot != lectures.end() && !given.timetable[*slot]) {
      given.timetable[*slot] = place;
      continue;
    }
    given.surplus.push_back(
        fmt::format("line {}: {} already has {}", lines.number(), fields[0],
                    slot == lectures.end() ? "all its lectures" : "a lecture in this period"));
  }
  return given;
}

}  // namespace ferz::timetable
