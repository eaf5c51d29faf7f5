#pragma once

#include <map>

#include "problems/timetable/detail/classes.hpp"
#include "problems/timetable/detail/room_list.hpp"
#include "problems/timetable/detail/rule_sheet.hpp"

namespace ferz::timetable::detail {

/// The lessons file, in the form in which rules ask about it.
struct Curriculum {
  /// One row, or its lessons in one week of a cycle. The lists are in ascending order.
  struct Entry {
    Index subject = 0;
    std::vector<Index> teachers;
    std::vector<Index> classes;
    std::vector<Index> events;
    /// Whether it says nothing of rooms.
    bool any_room = true;
    /// The rooms that it names, or an empty list.
    std::vector<bool> asked_rooms;
    /// Nothing if its lessons may be in any.
    std::optional<int> week;
    std::optional<Index> block;
  };

  using Entries = std::vector<const Entry*>;
  /// The lessons of a subject that the same students have.
  struct CourseKey {
    Index subject = 0;
    std::vector<Index> classes;
    /// Only if there is no class, or in a block.
    std::vector<Index> teachers;
    std::optional<Index> block;
    std::optional<int> week;

    friend auto operator<=>(const CourseKey&, const CourseKey&) = default;
  };

  /// The events of each course.
  using Courses = std::map<CourseKey, std::vector<Index>>;

  /// The resources of the teachers and the classes that the row names.
  [[nodiscard]] std::vector<Index> people(const RuleRow& row) const;
  /// The entries that agree with each cell that is filled in. Throws Error if there are none.
  [[nodiscard]] Entries selected(const RuleRow& row) const;
  /// The same, but of a subject that the named classes or groups have themselves, only those.
  [[nodiscard]] Entries selected_by_name(const RuleRow& row) const;
  /// Those of the events that have this subject.
  [[nodiscard]] std::vector<Index> of_subject(std::vector<Index> events, Index subject) const;

  std::vector<Entry> entries;
  Names subjects{"subject"};
  Names teachers{"teacher"};
  Classes classes;
  RoomList rooms;
  /// In the cycle.
  int weeks = 1;
};

std::vector<Index> events_of(const Curriculum::Entries& entries);
Curriculum::Courses courses_of(const Curriculum::Entries& entries);

}  // namespace ferz::timetable::detail
