#pragma once

#include "problems/common/detail/names.hpp"
#include "problems/timetable/detail/exam_parts.hpp"
#include "problems/timetable/detail/room_list.hpp"
#include "problems/timetable/detail/rule_sheet.hpp"
#include "problems/timetable/detail/sittings.hpp"

namespace ferz::timetable::detail {

std::vector<RuleKind> exam_rule_kinds();

/// The names that the rules of a session may use, and the rules.
struct ExamRules {
  Names exams{"exam"};
  /// What the students are known by, and after those the names of students with ids.
  Names students{"student"};
  /// For each of those names: its student, or nothing if several have it.
  std::map<Index, std::optional<Index>> students_by_name;
  ExamParts parts;
  RoomList rooms;
  std::vector<RuleRow> rows;

  void read(Lines& lines, std::vector<std::string>& warnings);

  /// Those that the row names, or all.
  [[nodiscard]] std::vector<Index> exams_of(const RuleRow& row) const;
  /// The seats that an exam can have in each room that the hard rules leave it.
  [[nodiscard]] std::function<std::vector<int>(Index exam)> seats_by_exam() const;

  /// Adds the rules, and those that hold by default, to a session with these periods.
  void apply(const Diary& diary, Session& session) const;
};

}  // namespace ferz::timetable::detail
