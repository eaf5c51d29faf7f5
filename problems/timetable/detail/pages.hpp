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
};

/// A grid for each class, teacher and room.
std::string school_page(const School& school, const Handout& handout);

/// The whole session, and a list for each student.
std::string session_page(const Session& session, const Handout& handout);

}  // namespace ferz::timetable::detail
