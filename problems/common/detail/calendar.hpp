#pragma once

#include <string>
#include <vector>

#include "problems/common/detail/dates.hpp"

namespace ferz {
inline namespace detail {

/// An entry of a calendar. Its times are on the wall clock, wherever the calendar is opened.
struct Appointment {
  /// The same for the same entry in a later version, so that importing that one replaces it.
  std::string key;
  std::string summary;
  std::string location;
  std::string description;
  Date date;
  /// In minutes since midnight.
  int start = 0;
  int end = 0;
  /// It comes so many times, so many weeks apart.
  int times = 1;
  int weeks_apart = 1;
};

/// An iCalendar file (RFC 5545). Throws Error if libical is not installed.
std::string icalendar(const std::string& name, const std::vector<Appointment>& appointments);

}  // namespace detail
}  // namespace ferz
