#pragma once

#include "problems/timetable/school.hpp"
#include "problems/timetable/session.hpp"

namespace ferz::timetable::detail {

// Each is one HTML page that needs no other file, and prints a timetable a sheet.

/// What a page shows.
struct Handout {
  std::string title;
  const Timetable& timetable;
  const Score& score;
  /// Not null if the timetable is partial.
  const Partial* partial = nullptr;
  /// What has changed since an earlier timetable, in sentences.
  std::vector<std::string> changes;
  /// By event, or empty: whether it has another time or room than there.
  std::vector<bool> moved;
  /// The day on which it was made, in words.
  std::string date;
  /// For each period of a school's day, or empty: such as "08:30-09:15".
  std::vector<std::string> times;
  /// The hard rules that it breaks, if it is a compromise.
  std::vector<std::string> breaches;

  [[nodiscard]] bool has_moved(Index event) const { return !moved.empty() && moved[event]; }
};

/// A grid for each class, teacher and room.
std::string school_page(const School& school, const Handout& handout);

/// The whole session, and a list for each room, invigilator and student.
std::string session_page(const Session& session, const Handout& handout);

}  // namespace ferz::timetable::detail
