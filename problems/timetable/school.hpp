#pragma once

#include "problems/common/lines.hpp"
#include "problems/timetable/solve.hpp"

namespace ferz::timetable {

/// What a timetable shows of one event.
struct Lesson {
  std::string subject;
  /// Several are joined by +.
  std::string teachers;
  std::string classes;
  /// Its number in the file that it came from, if that has numbers.
  std::string id;
};

/// A week of lessons, with the names that its users know.
struct School {
  Problem problem;
  /// By event.
  std::vector<Lesson> lessons;
  /// The names of the periods of a day.
  std::vector<std::string> hours;
  /// Those who get a timetable of their own.
  std::vector<Resource> classes;
  std::vector<Resource> teachers;
  /// About input that was read, and may not be what the user meant.
  std::vector<std::string> warnings;
};

/// The files of a school, as `docs/reference/timetables.md` describes them. Only the lessons must
/// be there.
struct SchoolFiles {
  Lines* lessons = nullptr;
  Lines* rooms = nullptr;
  Lines* rules = nullptr;
};

/// The days on which a school teaches.
struct SchoolWeek {
  static constexpr int max_cycle = 8;

  std::vector<std::string> days;
  /// The number of periods of each day, or one number for all.
  std::vector<int> periods;
  /// The weeks after which the timetable repeats. With several, a day is named such as "Mon B".
  int cycle = 1;
};

/// Throws Error with the file and the line.
School read_school(const SchoolFiles& files, const SchoolWeek& week);
/// For one week of equal days.
School read_school(const SchoolFiles& files, const std::vector<std::string>& days,
                   int periods_per_day);

/// A row for each period taught: day, period, subject, teacher, class, room, and id if the lessons
/// have one. A partial timetable has one more column, `unplaced`, and a row for each lesson that
/// is.
std::string school_csv(const School& school, const Timetable& timetable,
                       const Partial* partial = nullptr);

/// Reads those rows, in any order. If they are `outdated`, then lessons, teachers and rooms that
/// are no longer there are passed over, and do not throw Error.
Given read_school_csv(Lines& lines, const School& school, bool outdated = false);

}  // namespace ferz::timetable
