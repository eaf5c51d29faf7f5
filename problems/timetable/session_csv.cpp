// Writes an exam timetable as CSV, and reads it back.

#include <algorithm>

#include "problems/common/csv.hpp"
#include "problems/common/detail/names.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/tables.hpp"
#include "problems/timetable/session.hpp"

namespace ferz::timetable {

std::vector<Row> detail::session_rows(const Session& session, const Timetable& timetable,
                                      const Partial* partial) {
  const Problem& problem = session.problem;
  std::vector<Row> rows;
  const auto line = [&](Row row, const std::string& unplaced) {
    if (partial != nullptr) row.push_back(unplaced);
    rows.push_back(std::move(row));
  };
  line({"exam", "period", "room"}, "unplaced");
  for (std::size_t i = 0; partial != nullptr && i < partial->unplaced.size(); ++i) {
    line({problem.events[partial->unplaced[i].event].name, "", ""}, partial->unplaced[i].obstacles);
  }
  std::vector<std::vector<Index>> by_period(problem.periods());
  for (Index exam = 0; exam < timetable.size(); ++exam) {
    if (timetable[exam]) by_period[timetable[exam]->period].push_back(exam);
  }
  for (const Sitting& sitting : session.sittings) {
    for (const Index exam : by_period[sitting.period]) {
      const auto room = timetable[exam]->room;
      line({problem.events[exam].name, sitting.name, room ? problem.rooms[*room] : ""}, "");
    }
  }
  return rows;
}

std::string session_csv(const Session& session, const Timetable& timetable,
                        const Partial* partial) {
  return detail::csv_text(detail::session_rows(session, timetable, partial));
}

Given read_session_csv(Lines& lines, const Session& session, bool outdated) {
  const Problem& problem = session.problem;
  Names exams("exam");
  Names periods("period");
  Names rooms("room");
  for (const Event& exam : problem.events) exams.add(exam.name);
  for (const Sitting& sitting : session.sittings) periods.add(sitting.name);
  for (const std::string& room : problem.rooms) rooms.add(room);
  Given given{Timetable(problem.events.size())};
  Sheet sheet(lines,
              {{{"exam"}, true},
               {{"period"}, true},
               {{"room"}},
               {{"unplaced"}, false, Lines::usual_max_length}},
              &given.warnings);
  sheet.expect([&](std::string_view name) { return exams.find(name).has_value(); });
  while (const Record* record = sheet.next()) {
    const auto find = [&](const Names& names, std::string_view column) -> std::optional<Index> {
      if (outdated || (*record)[column].empty()) return names.find((*record)[column]);
      return names.known(*record, (*record)[column]);
    };
    const auto exam = exams.find(record->text("exam"));
    if (!exam && !outdated) throw record->error(exams.complaint((*record)["exam"]));
    const auto period = find(periods, "period");
    if (!exam || (period && given.timetable[*exam])) {
      given.surplus.push_back(fmt::format("{}: {} {}", record->origin(), (*record)["exam"],
                                          exam ? "already has a period" : "is no longer an exam"));
    } else if (period) {
      given.timetable[*exam] = Placement{session.sittings[*period].period, find(rooms, "room")};
    } else if (!(*record)["period"].empty()) {
      given.surplus.push_back(fmt::format("{}: {} is in {}, which is no longer a period",
                                          record->origin(), (*record)["exam"],
                                          quote((*record)["period"])));
    }
  }
  if (outdated) given.changes = given.surplus;
  return given;
}

}  // namespace ferz::timetable
