#pragma once

#include "problems/timetable/detail/classes.hpp"
#include "problems/timetable/detail/rule_sheet.hpp"
#include "problems/timetable/school.hpp"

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

  std::vector<Entry> entries;
  Names subjects{"subject"};
  Names teachers{"teacher"};
  Classes classes;
  RoomList rooms;
};

/// Adds the rules of the file, if there is one, and those that hold by default.
void add_lesson_rules(Lines* rules, const Curriculum& curriculum, School& school);

}  // namespace ferz::timetable::detail
