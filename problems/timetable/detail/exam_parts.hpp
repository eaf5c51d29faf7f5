#pragma once

#include <map>

#include "problems/common/csv.hpp"
#include "problems/timetable/session.hpp"

namespace ferz::timetable::detail {

/// What a student has beyond the length of an exam.
struct ExtraTime {
  /// Reads `25%`, `0.25` or `15 min`. An empty cell is none. Throws the record's Error.
  static ExtraTime of(const Record& record, std::string_view column);

  [[nodiscard]] int added_to(int length) const {
    return length + (length * percent + 99) / 100 + minutes;
  }

  friend auto operator<=>(const ExtraTime&, const ExtraTime&) = default;

  int percent = 0;
  int minutes = 0;
};

/// The events that the exams have become. An exam's own number is that of its first part.
struct ExamParts {
  std::vector<std::vector<Index>> by_exam;
  std::vector<ExtraTime> extra_by_event;
};

/// The extra time of a student in an exam, in that order.
using ExtraTimes = std::map<std::pair<Index, Index>, ExtraTime>;

/// Makes a part of those in an exam who have the same extra time, and cuts a part that no room
/// holds into several, in the order of the students' names. `seats` gives an exam's rooms, or none.
ExamParts split_exams(Session& session, const ExtraTimes& extra,
                      const std::function<std::vector<int>(Index exam)>& seats);

}  // namespace ferz::timetable::detail
