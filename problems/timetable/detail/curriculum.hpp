#pragma once

#include <map>
#include <tuple>

#include "problems/timetable/detail/classes.hpp"
#include "problems/timetable/detail/room_list.hpp"
#include "problems/timetable/detail/rule_sheet.hpp"

namespace ferz::timetable::detail {

/// The lessons file, in the form in which rules ask about it.
struct Curriculum {
  /// One row. The lists are in ascending order.
  struct Entry {
    Index subject = 0;
    std::vector<Index> teachers;
    std::vector<Index> classes;
    std::vector<Index> events;
    /// Whether it says nothing of rooms.
    bool any_room = true;
    /// The rooms that it names, or an empty list.
    std::vector<bool> asked_rooms;
  };

  using Entries = std::vector<const Entry*>;
  /// A subject and its classes, or its teachers if it has no class.
  using CourseKey = std::tuple<Index, std::vector<Index>, std::vector<Index>>;
  /// The events of each course.
  using Courses = std::map<CourseKey, std::vector<Index>>;

  /// The resources of the teachers and the classes that the row names.
  [[nodiscard]] std::vector<Index> people(const RuleRow& row) const;
  /// The entries that agree with each cell that is filled in. Throws Error if there are none.
  [[nodiscard]] Entries selected(const RuleRow& row) const;
  /// Those of the events that have this subject.
  [[nodiscard]] std::vector<Index> of_subject(std::vector<Index> events, Index subject) const;

  std::vector<Entry> entries;
  Names subjects{"subject"};
  Names teachers{"teacher"};
  Classes classes;
  RoomList rooms;
};

std::vector<Index> events_of(const Curriculum::Entries& entries);
Curriculum::Courses courses_of(const Curriculum::Entries& entries);

}  // namespace ferz::timetable::detail
