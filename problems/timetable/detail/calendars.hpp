#pragma once

#include "problems/common/detail/dates.hpp"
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
};

/// Gets the name of a file, which is safe on any system and unlike the others, and its text.
using CalendarSink = std::function<void(const std::string& name, const std::string& text)>;

/// The dates of the days in their first week or weeks. Days with English names keep their weekday.
/// Others count from Monday, with five to a week if there are over seven. Throws Error if those do
/// not fill whole weeks.
std::vector<Date> first_dates(const std::vector<std::string>& days, Date first_day);

/// An iCalendar file for each class, teacher and room. The term needs a bell for each period.
void school_calendars(const School& school, const Timetable& timetable, const Term& term,
                      const CalendarSink& sink);

/// One for the whole session, and one for each room and student. Sittings without a date are on the
/// working days from the term's first, a bell each. Those without a start have the bells too.
void session_calendars(const Session& session, const Timetable& timetable, const Term& term,
                       const CalendarSink& sink);

}  // namespace ferz::timetable::detail
