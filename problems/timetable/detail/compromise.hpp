#pragma once

#include "problems/timetable/solve.hpp"

namespace ferz::timetable::detail {

/// Looks, from the nearest miss and within the limits of the options, for a timetable that breaks
/// as few hard rules as it can. That may be none.
std::optional<Compromise> compromise_from(const Problem& problem, const Timetable& nearest,
                                          const csp::Options& options);

}  // namespace ferz::timetable::detail
