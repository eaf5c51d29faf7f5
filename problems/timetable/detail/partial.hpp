#pragma once

#include "problems/timetable/detail/time_left.hpp"
#include "problems/timetable/solve.hpp"

namespace ferz::timetable::detail {

/// Takes events out of a faulty timetable until none is in another's way, and says what blocks
/// them. If the budget stops first, it takes out every event that is at fault.
/// If the nearest one is in use, as few of its events as possible move.
Partial partial_from(const Problem& problem, const Timetable& nearest, bool is_in_use,
                     std::uint64_t seed, const csp::Budget& budget);

}  // namespace ferz::timetable::detail
