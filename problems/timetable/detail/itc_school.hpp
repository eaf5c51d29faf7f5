#pragma once

#include "problems/timetable/school.hpp"

namespace ferz::timetable::detail {

/// The problem of a `.ctt` file with the names that pages and calendars show.
School itc_school(Problem problem);

}  // namespace ferz::timetable::detail
