#include "problems/timetable/detail/curriculum.hpp"

#include <algorithm>

#include "problems/timetable/detail/lists.hpp"

namespace ferz::timetable::detail {

namespace {

bool meet(const std::vector<Index>& a, const std::vector<Index>& b) {
  return std::find_first_of(a.begin(), a.end(), b.begin(), b.end()) != a.end();
}

std::vector<Index> cohorts_in(const Classes& classes, const std::vector<Index>& names) {
  std::vector<Index> all;
  for (const Index name : names) {
    const auto& own = classes.cohorts_of(name);
    all.insert(all.end(), own.begin(), own.end());
  }
  return as_set(all);
}

}  // namespace

std::vector<Index> Curriculum::people(const RuleRow& row) const {
  auto list = row.named("teacher", teachers);
  for (const Index cohort : cohorts_in(classes, row.named("class", classes.names()))) {
    list.push_back(static_cast<Index>(teachers.size()) + cohort);
  }
  return list;
}

Curriculum::Entries Curriculum::selected(const RuleRow& row) const {
  const auto staff = row.named("teacher", teachers);
  const auto students = cohorts_in(classes, row.named("class", classes.names()));
  const auto taught = row.named("subject", subjects);
  Entries found;
  for (const Entry& entry : entries) {
    if ((taught.empty() || meet(taught, {entry.subject})) &&
        (staff.empty() || meet(staff, entry.teachers)) &&
        (students.empty() || meet(students, cohorts_in(classes, entry.classes)))) {
      found.push_back(&entry);
    }
  }
  if (!found.empty()) return found;
  throw row.record().error("no lesson has this teacher, class and subject together");
}

std::vector<Index> Curriculum::of_subject(std::vector<Index> events, Index subject) const {
  std::erase_if(events, [&](Index event) {
    const auto is_earlier = [&](const Entry& entry) { return entry.events.back() < event; };
    return std::partition_point(entries.begin(), entries.end(), is_earlier)->subject != subject;
  });
  return events;
}

std::vector<Index> events_of(const Curriculum::Entries& entries) {
  std::vector<Index> events;
  for (const auto* entry : entries)
    events.insert(events.end(), entry->events.begin(), entry->events.end());
  return events;
}

Curriculum::Courses courses_of(const Curriculum::Entries& entries) {
  Curriculum::Courses courses;
  for (const auto* entry : entries) {
    auto& events = courses[{entry->subject, entry->classes,
                            entry->classes.empty() ? entry->teachers : std::vector<Index>()}];
    events.insert(events.end(), entry->events.begin(), entry->events.end());
  }
  return courses;
}

}  // namespace ferz::timetable::detail
