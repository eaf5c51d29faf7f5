#pragma once

#include "problems/timetable/detail/curriculum.hpp"

namespace ferz::timetable::detail {

/// Makes the rows of each option block start together. A student takes one of them, so the resource
/// of a class keeps only the longest of the lessons that run at once. `records` has the row of each
/// entry, whose Error it throws.
void tie_blocks(const Curriculum& curriculum, const std::vector<Record>& records, Problem& problem);

}  // namespace ferz::timetable::detail
