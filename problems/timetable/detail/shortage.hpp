#pragma once

#include "problems/timetable/detail/conflicts.hpp"
#include "problems/timetable/solve.hpp"

namespace ferz::timetable::detail {

/// A reason, found by counting, why there is no timetable. A search could take ages over any of
/// them.
std::optional<Reason> shortage(const Problem& problem, const ConflictGraph& conflicts);

}  // namespace ferz::timetable::detail
