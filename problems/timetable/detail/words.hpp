#pragma once

#include <fmt/format.h>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// "Maths (9A, Ms Oak)".
inline std::string lesson_name(const std::string& subject, const std::string& classes,
                               const std::string& teachers) {
  if (classes.empty() && teachers.empty()) return subject;
  return fmt::format("{} ({}{}{})", subject, classes,
                     classes.empty() || teachers.empty() ? "" : ", ", teachers);
}

/// "Mon 1", "Mon 2" and so on.
inline std::vector<std::string> weekly_period_names(const Problem& problem) {
  std::vector<std::string> names;
  for (const std::string& day : problem.day_names) {
    for (int hour = 1; hour <= problem.periods_per_day; ++hour)
      names.push_back(fmt::format("{} {}", day, hour));
  }
  return names;
}

/// The event's name, and where it was stated.
inline std::string cited(const Event& event) {
  return event.origin.empty() ? event.name : fmt::format("{} [{}]", event.name, event.origin);
}

}  // namespace ferz::timetable::detail
