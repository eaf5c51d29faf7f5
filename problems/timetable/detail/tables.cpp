#include "problems/timetable/detail/tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "problems/common/csv.hpp"
#include "problems/common/detail/names.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/invigilation.hpp"

namespace ferz::timetable::detail {
namespace {

/// Each run of digits has its length in front.
std::string sort_key(const std::string& name) {
  const std::string text = folded(name);
  std::string key;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
    if (digits > 0) key += fmt::format("{:03}", digits);
    key += text.substr(at, std::max<std::size_t>(digits, 1));
    at += std::max<std::size_t>(digits, 1);
  }
  return key;
}

/// The period and the room.
Row place_cells(const Session& session, const Placement& place) {
  const auto sitting =
      std::ranges::lower_bound(session.sittings, place.period, {}, &Sitting::period);
  return {sitting->name, place.room ? session.problem.rooms[*place.room] : ""};
}

}  // namespace

std::string csv_text(const std::vector<Row>& rows) {
  std::string text;
  for (const Row& row : rows) text += csv_line(row);
  return text;
}

std::vector<Index> in_name_order(const std::vector<Resource>& owners) {
  std::vector<std::pair<std::string, Index>> keys;
  keys.reserve(owners.size());
  for (const Resource& owner : owners) keys.emplace_back(sort_key(owner.name), keys.size());
  std::ranges::sort(keys);
  std::vector<Index> order(keys.size());
  std::ranges::transform(keys, order.begin(), [](const auto& key) { return key.second; });
  return order;
}

std::vector<std::vector<Index>> cells_of(const Problem& problem, const Timetable& timetable,
                                         const Resource& owner) {
  std::vector<std::vector<Index>> cells(problem.periods());
  for (const Index event : owner.events) {
    for (int i = 0; timetable[event] && i < problem.events[event].length; ++i)
      cells[timetable[event]->period + i].push_back(event);
  }
  return cells;
}

std::vector<std::string> lesson_details(const School& school, const Timetable& timetable,
                                        Index event, const std::string& owner) {
  const Lesson& lesson = school.lessons[event];
  const auto room = timetable[event]->room;
  std::vector<std::string> parts{lesson.classes, lesson.teachers,
                                 room ? school.problem.rooms[*room] : ""};
  std::erase_if(parts, [&](const std::string& part) { return part.empty() || part == owner; });
  return parts;
}

std::vector<Row> grid_rows(const School& school, const Timetable& timetable,
                           const std::vector<Resource>& owners,
                           const std::vector<std::string>& times) {
  const Problem& problem = school.problem;
  std::vector<Row> rows;
  for (const Index number : in_name_order(owners)) {
    const Resource& owner = owners[number];
    const auto cells = cells_of(problem, timetable, owner);
    rows.push_back({owner.name});
    Row& days = rows.emplace_back(problem.day_names);
    days.insert(days.begin(), "");
    for (int hour = 0; hour < problem.periods_per_day; ++hour) {
      Row& row =
          rows.emplace_back(Row{school.hours[hour] + (times.empty() ? "" : '\n' + times[hour])});
      for (int period = hour; period < problem.periods(); period += problem.periods_per_day) {
        std::string& cell = row.emplace_back();
        for (const Index event : cells[period]) {
          cell +=
              fmt::format("{}{}\n{}", cell.empty() ? "" : "\n", school.lessons[event].subject,
                          fmt::join(lesson_details(school, timetable, event, owner.name), ", "));
        }
      }
    }
  }
  return rows;
}

std::vector<Row> seating_rows(const Session& session, const Timetable& timetable) {
  const Problem& problem = session.problem;
  // By period, room and exam.
  std::map<std::tuple<int, std::optional<Index>, Index>, std::vector<Index>> sitters;
  for (const Index student : in_name_order(problem.resources)) {
    for (const Index exam : problem.resources[student].events) {
      if (const auto& place = timetable[exam])
        sitters[{place->period, place->room, exam}].push_back(student);
    }
  }
  const bool has_ids = !session.students.empty();
  std::vector<Row> rows{{"period", "room", "seat", "exam", "student"}};
  if (has_ids) rows[0].emplace_back("id");
  std::optional<Placement> last;
  int seat = 0;
  for (const auto& [key, students] : sitters) {
    const auto [period, room, exam] = key;
    if (std::exchange(last, Placement{period, room}) != Placement{period, room}) seat = 0;
    for (const Index student : students) {
      Row& row = rows.emplace_back(place_cells(session, *last));
      row.insert(row.end(),
                 {std::to_string(++seat), problem.events[exam].name,
                  has_ids ? session.students[student].name : problem.resources[student].name});
      if (has_ids) row.push_back(session.students[student].id);
    }
  }
  return rows;
}

std::vector<Row> duty_rows(const Session& session, const Timetable& timetable) {
  std::vector<Row> rows{{"period", "room", "invigilator"}};
  for (const auto& [place, invigilator] : duties(session, timetable)) {
    rows.emplace_back(place_cells(session, place))
        .push_back(invigilator ? session.invigilators[*invigilator].name : "");
  }
  return rows;
}

}  // namespace ferz::timetable::detail
