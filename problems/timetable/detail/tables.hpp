#pragma once

// Timetables as tables, each with its heading, for CSV files, workbooks and pages.

#include "problems/common/table.hpp"
#include "problems/timetable/school.hpp"
#include "problems/timetable/session.hpp"

namespace ferz::timetable::detail {

std::string csv_text(const std::vector<Row>& rows);

/// Their positions, as people look for names: without regard to case, and with 9A before 10A.
std::vector<Index> in_name_order(const std::vector<Resource>& owners);

std::vector<Row> school_rows(const School& school, const Timetable& timetable,
                             const Partial* partial);
std::vector<Row> session_rows(const Session& session, const Timetable& timetable,
                              const Partial* partial);

/// By period: the owner's events that go on.
std::vector<std::vector<Index>> cells_of(const Problem& problem, const Timetable& timetable,
                                         const Resource& owner);
/// The classes, the teachers and the room of a lesson, other than the owner of its grid.
std::vector<std::string> lesson_details(const School& school, const Timetable& timetable,
                                        Index event, const std::string& owner);
/// For each owner: a row with the name, one with the days, and one for each hour.
std::vector<Row> grid_rows(const School& school, const Timetable& timetable,
                           const std::vector<Resource>& owners,
                           const std::vector<std::string>& times);

/// A row for each student in each exam: period, room, seat, exam, student, and id if they have one.
std::vector<Row> seating_rows(const Session& session, const Timetable& timetable);
/// A row for each duty: period, room, invigilator. One that nobody is left for has no name.
std::vector<Row> duty_rows(const Session& session, const Timetable& timetable);

}  // namespace ferz::timetable::detail
