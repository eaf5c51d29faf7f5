#pragma once

#include "problems/timetable/session.hpp"

namespace ferz::timetable::detail {

struct Duty {
  Placement place;
  /// Nothing if nobody is left for it.
  std::optional<Index> invigilator;
};

/// The duties of each room in use, in order of time. As many as possible are filled, and then the
/// loads are as even as they can be: the sum of their squares is least.
std::vector<Duty> duties(const Session& session, const Timetable& timetable);

/// For each invigilator: the exams in the rooms of their duties.
std::vector<Resource> watched_exams(const Session& session, const Timetable& timetable);

}  // namespace ferz::timetable::detail
