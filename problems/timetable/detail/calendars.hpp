#pragma once

#include "problems/common/detail/calendar_revisions.hpp"
#include "problems/timetable/school.hpp"
#include "problems/timetable/session.hpp"

namespace ferz::timetable::detail {

/// What a calendar needs, and a timetable without dates does not say.
struct Term {
  /// No entry is earlier.
  Date first_day;
  /// For lessons.
  int weeks = 1;
  /// When each period of a day starts and ends, in minutes since midnight.
  std::vector<std::pair<int, int>> bells;
  /// As in `Appointment::When`.
  std::string zone;
};

/// The dates of the days in their first week or weeks. Days with English names keep their weekday.
/// Others count from Monday, with five to a week if there are over seven. Throws Error if those do
/// not fill whole weeks.
std::vector<Date> first_dates(const std::vector<std::string>& days, Date first_day);

/// A calendar for each class, teacher and room, under a file name that is safe on any system. The
/// term needs a bell for each period.
Calendars school_calendars(const School& school, const Timetable& timetable, const Term& term);

/// One for the whole session, and one for each room, student and invigilator. Sittings without a
/// date are on the working days from the term's first, a bell each. Those without a start have the
/// bells too.
Calendars session_calendars(const Session& session, const Timetable& timetable, const Term& term);

}  // namespace ferz::timetable::detail
