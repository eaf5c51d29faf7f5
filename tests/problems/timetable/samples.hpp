#pragma once

#include <string>

namespace timetable_samples {

/// Its least cost is 7: no room seats the last 5 students of Music, whose one lecture is isolated.
inline const std::string faculty = R"(Name: Small
Courses: 3
Rooms: 2
Days: 2
Periods_per_day: 3
Curricula: 2
Constraints: 2

COURSES:
Art Ash 2 2 30
Logic Birch 2 2 12
Music Ash 1 1 45

ROOMS:
Hall 40
Loft 10

CURRICULA:
First 2 Art Logic
Second 1 Music

UNAVAILABILITY_CONSTRAINTS:
Art 0 0
Logic 1 2

END.
)";

/// Four exams, and four students, since a blank line is no student.
inline const std::string session = "0001 0002\n0002 0003 0004\n\n0001 0002\n0004\n";

}  // namespace timetable_samples
