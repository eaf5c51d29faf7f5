// Writes a school's timetable as CSV, and reads it back.

#include <algorithm>
#include <map>
#include <set>

#include "problems/common/csv.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/places.hpp"
#include "problems/timetable/detail/relabel.hpp"
#include "problems/timetable/detail/tables.hpp"
#include "problems/timetable/detail/week.hpp"
#include "problems/timetable/detail/words.hpp"
#include "problems/timetable/school.hpp"

namespace ferz::timetable {
namespace {

bool has_lesson_ids(const School& school) {
  return !school.lessons.empty() && !school.lessons[0].id.empty();
}

/// The names of a cell, whatever their order and spelling.
std::string names_key(const std::string& cell) {
  std::set<std::string> names;
  for (const std::string& name : names_in(cell)) names.insert(folded(name));
  std::string key;
  for (const std::string& name : names) key += name + '+';
  return key;
}

class SchoolCsvReader {
 public:
  SchoolCsvReader(const School& school, bool outdated)
      : school_(school),
        problem_(school.problem),
        outdated_(outdated),
        week_(problem_.day_names, problem_.periods_per_day),
        given_{Timetable(problem_.events.size())} {
    for (const std::string& room : problem_.rooms)
      room_numbers_.emplace(room, room_numbers_.size());
    for (const auto& [room, number] : room_numbers_) rooms_.add(room);
    for (const Lesson& lesson : school.lessons) {
      subjects_.add(lesson.subject);
      for (const std::string& name : names_in(lesson.teachers)) teachers_.add(name);
      for (const std::string& name : names_in(lesson.classes)) classes_.add(name);
    }
  }

  Given read(Lines& lines) && {
    Sheet sheet(lines,
                {{{"day"}, true},
                 {{"period"}, true},
                 {{"subject"}, true},
                 {{"teacher", "teachers"}, true},
                 {{"class", "classes"}, true},
                 {{"room"}},
                 {{"id"}},
                 {{"unplaced"}, false, Lines::usual_max_length}},
                &given_.warnings);
    sheet.expect([&](std::string_view name) { return week_.days().find(name).has_value(); });
    by_id_ = sheet.has("id") && has_lesson_ids(school_);
    for (Index event = 0; event < school_.lessons.size(); ++event) {
      const Lesson& lesson = school_.lessons[event];
      groups_[key(lesson)].events.push_back(event);
    }
    while (const Record* record = sheet.next()) add_row(*record);
    for (auto& [name, group] : groups_) deal_out(group);
    if (!by_id_) detail::relabel(problem_, given_.timetable);
    return std::move(given_);
  }

 private:
  struct Slot {
    Placement place;
    std::string origin;
  };

  /// Lessons that look the same in the file, and the periods that it gives them.
  struct Group {
    std::vector<Index> events;
    std::vector<Slot> slots;
  };

  [[nodiscard]] std::string key(const Lesson& lesson) const {
    if (by_id_) return lesson.id;
    return folded(lesson.subject) + '\n' + names_key(lesson.classes) + '\n' +
           names_key(lesson.teachers);
  }

  Group* group_for(const Record& record) {
    const std::string wanted =
        key({record["subject"], record["teacher"], record["class"], record["id"]});
    if (const auto exact = groups_.find(wanted); exact != groups_.end()) return &exact->second;
    if (outdated_) {
      // The class may have another teacher by now.
      const std::string course = wanted.substr(0, wanted.rfind('\n') + 1);
      const auto next = groups_.lower_bound(course);
      return !by_id_ && next != groups_.end() && next->first.starts_with(course) ? &next->second
                                                                                 : nullptr;
    }
    static_cast<void>(subjects_.known(record, record["subject"]));
    for (const std::string& name : names_in(record["teacher"]))
      static_cast<void>(teachers_.known(record, name));
    for (const std::string& name : names_in(record["class"]))
      static_cast<void>(classes_.known(record, name));
    return nullptr;
  }

  [[nodiscard]] std::optional<Index> room_of(const Record& record) const {
    const std::string& name = record["room"];
    if (const auto exact = room_numbers_.find(name); exact != room_numbers_.end())
      return exact->second;
    if (name.empty() || (outdated_ && !rooms_.find(name))) return std::nullopt;
    return room_numbers_.at(rooms_[rooms_.known(record, name)]);
  }

  void note_new_teacher(const Record& record, const Lesson& lesson) {
    if (!outdated_ || names_key(record["teacher"]) == names_key(lesson.teachers)) return;
    const auto named = [](const std::string& teachers) {
      return teachers.empty() ? "nobody" : teachers;
    };
    auto sentence = fmt::format("{} is now taught by {}, in place of {}",
                                detail::lesson_name(lesson.subject, lesson.classes, ""),
                                named(lesson.teachers), named(record["teacher"]));
    if (std::ranges::count(given_.changes, sentence) == 0)
      given_.changes.push_back(std::move(sentence));
  }

  /// A row that has no lesson, and what is wrong with it.
  void pass_over(const std::string& origin, const std::string& lesson, const std::string& fault) {
    given_.surplus.push_back(fmt::format("{}: {}", origin, fault));
    if (outdated_) given_.changes.push_back(fmt::format("{} is dropped ({})", lesson, origin));
  }

  void add_row(const Record& record) {
    if (record["day"].empty() && record["period"].empty()) return;
    const auto day = week_.day(record.text("day"));
    if (!day && !outdated_) throw record.error(week_.days().complaint(record["day"]));
    const int hour = record.integer("period", 1, outdated_ ? INT32_MAX : problem_.periods_per_day);
    Group* group = group_for(record);
    if (group == nullptr || !day || hour > problem_.periods_per_day) {
      const auto lesson = fmt::format(
          "{} at {} {}", detail::lesson_name(record["subject"], record["class"], record["teacher"]),
          record["day"], hour);
      pass_over(record.origin(), lesson,
                fmt::format("there is no such {} as {}",
                            group == nullptr ? "lesson" : "time for a lesson", lesson));
    } else {
      note_new_teacher(record, school_.lessons[group->events[0]]);
      group->slots.push_back(
          {{*day * problem_.periods_per_day + hour - 1, room_of(record)}, record.origin()});
    }
  }

  /// Takes the first periods in a row, in one room, that the event can have. With a fussiness of 1
  /// they must be among its own, and with 2 the room too.
  void take_slots(Index index, std::vector<Slot>& slots, int fussiness) {
    const Event& event = problem_.events[index];
    for (const Slot& first : slots) {
      const Placement start = first.place;
      if (start.period % problem_.periods_per_day + event.length > problem_.periods_per_day)
        continue;
      if (!event.periods.empty() && !event.periods[start.period] && fussiness > 0) continue;
      if (!detail::suits(event, start.room) && fussiness > 1) continue;
      const auto find = [&](int offset) {
        return std::find_if(slots.begin(), slots.end(), [&](const Slot& slot) {
          return slot.place == Placement{start.period + offset, start.room};
        });
      };
      int length = 0;
      while (length < event.length && find(length) != slots.end()) ++length;
      if (length < event.length) continue;
      while (length-- > 0) slots.erase(find(length));
      given_.timetable[index] = start;
      return;
    }
  }

  void deal_out(Group& group) {
    std::stable_sort(group.slots.begin(), group.slots.end(),
                     [](const Slot& a, const Slot& b) { return a.place.period < b.place.period; });
    std::stable_sort(group.events.begin(), group.events.end(), [&](Index a, Index b) {
      return problem_.events[a].length > problem_.events[b].length;
    });
    for (const int fussiness : {2, 1, 0}) {
      for (const Index event : group.events) {
        if (!given_.timetable[event]) take_slots(event, group.slots, fussiness);
      }
    }
    const auto lacking = std::find_if(group.events.begin(), group.events.end(),
                                      [&](Index e) { return !given_.timetable[e]; });
    for (const Slot& slot : group.slots) {
      const std::string fault = lacking == group.events.end()
                                    ? "is one period too many"
                                    : fmt::format("is not part of {} periods in a row in one room",
                                                  problem_.events[*lacking].length);
      const std::string lesson =
          problem_.events[group.events[0]].name + " at " + period_name(problem_, slot.place.period);
      pass_over(slot.origin, lesson, fmt::format("{} {}", lesson, fault));
    }
  }

  const School& school_;
  const Problem& problem_;
  bool outdated_;
  bool by_id_ = false;
  detail::Week week_;
  std::map<std::string, Index> room_numbers_;
  Names rooms_{"room"};
  Names subjects_{"subject"};
  Names teachers_{"teacher"};
  Names classes_{"class"};
  std::map<std::string, Group> groups_;
  Given given_;
};

}  // namespace

std::vector<Row> detail::school_rows(const School& school, const Timetable& timetable,
                                     const Partial* partial) {
  const Problem& problem = school.problem;
  std::vector<Row> rows;
  const auto line = [&](Row row, const std::string& id, const std::string& unplaced) {
    if (has_lesson_ids(school)) row.push_back(id);
    if (partial != nullptr) row.push_back(unplaced);
    rows.push_back(std::move(row));
  };
  std::vector<std::pair<int, Index>> taught;
  for (Index event = 0; event < timetable.size(); ++event) {
    for (int i = 0; timetable[event] && i < problem.events[event].length; ++i)
      taught.emplace_back(timetable[event]->period + i, event);
  }
  std::sort(taught.begin(), taught.end());
  line({"day", "period", "subject", "teacher", "class", "room"}, "id", "unplaced");
  for (const auto& [event, obstacles] :
       partial != nullptr ? std::span(partial->unplaced) : std::span<const Partial::Unplaced>()) {
    const Lesson& lesson = school.lessons[event];
    line({"", "", lesson.subject, lesson.teachers, lesson.classes, ""}, lesson.id, obstacles);
  }
  for (const auto& [period, event] : taught) {
    const Lesson& lesson = school.lessons[event];
    const auto room = timetable[event]->room;
    line({problem.day_names[period / problem.periods_per_day],
          std::to_string(period % problem.periods_per_day + 1), lesson.subject, lesson.teachers,
          lesson.classes, room ? problem.rooms[*room] : ""},
         lesson.id, "");
  }
  return rows;
}

std::string school_csv(const School& school, const Timetable& timetable, const Partial* partial) {
  return detail::csv_text(detail::school_rows(school, timetable, partial));
}

Given read_school_csv(Lines& lines, const School& school, bool outdated) {
  return SchoolCsvReader(school, outdated).read(lines);
}

}  // namespace ferz::timetable
