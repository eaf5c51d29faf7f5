#pragma once

#include "problems/common/csv.hpp"
#include "problems/common/detail/dates.hpp"
#include "problems/timetable/session.hpp"

namespace ferz::timetable::detail {

/// The periods of a session, laid out on days.
struct Diary {
  int days = 1;
  int periods_per_day = 1;
  std::vector<Sitting> sittings;
  /// Whether the days mean anything.
  bool has_days = true;
  /// Whether there may be more periods later.
  bool tentative = false;
  /// In a file, the row of the last period.
  std::optional<Record> last_row;
};

/// Sittings named 1 to `count`, one after another.
std::vector<Sitting> numbered_sittings(int count);

/// The minutes since midnight, or nothing for an empty cell. Throws the record's Error.
std::optional<int> time_in(const Record& record, std::string_view column);

/// Reads a periods file. Each date from the first to the last is a day.
Diary read_diary(Lines& lines, std::vector<std::string>& warnings);

/// Marks the periods of a list such as "1, 4-6, day 3, 2027-05-03". Throws the record's Error.
std::vector<bool> sittings_in(const Diary& diary, const Record& record, std::string_view column);

}  // namespace ferz::timetable::detail
