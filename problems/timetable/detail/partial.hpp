#pragma once

#include "problems/timetable/solve.hpp"

namespace ferz::timetable::detail {

/// Takes events out of a faulty timetable until none is in another's way, and says what blocks
/// them.
Partial partial_from(const Problem& problem, const Timetable& nearest, std::uint64_t seed);

}  // namespace ferz::timetable::detail
