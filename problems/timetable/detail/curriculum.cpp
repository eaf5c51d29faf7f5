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

bool any_within(const Classes& classes, const std::vector<Index>& names,
                const std::vector<Index>& others) {
  const auto is_within = [&](Index name, Index other) { return classes.is_within(name, other); };
  return std::ranges::find_first_of(names, others, is_within) != names.end();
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
  const auto named = row.named("class", classes.names());
  auto wholes = named;
  std::erase_if(wholes, [&](Index name) { return classes.is_split(name); });
  const auto students = cohorts_in(classes, wholes);
  const auto taught = row.named("subject", subjects);
  Entries found;
  for (const Entry& entry : entries) {
    if ((taught.empty() || meet(taught, {entry.subject})) &&
        (staff.empty() || meet(staff, entry.teachers)) &&
        (named.empty() || meet(students, cohorts_in(classes, entry.classes)) ||
         any_within(classes, entry.classes, named))) {
      found.push_back(&entry);
    }
  }
  if (!found.empty()) return found;
  throw row.record().error("no lesson has this teacher, class and subject together");
}

Curriculum::Entries Curriculum::selected_by_name(const RuleRow& row) const {
  const auto named = row.named("class", classes.names());
  Entries found = selected(row);
  std::vector<bool> is_own(subjects.size());
  for (const Entry* entry : found) {
    if (any_within(classes, entry->classes, named)) is_own[entry->subject] = true;
  }
  std::erase_if(found, [&](const Entry* entry) {
    return is_own[entry->subject] && !any_within(classes, entry->classes, named);
  });
  return found;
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
    const bool by_teacher = entry->classes.empty() || entry->block;
    auto& events =
        courses[{entry->subject, entry->classes,
                 by_teacher ? entry->teachers : std::vector<Index>(), entry->block, entry->week}];
    events.insert(events.end(), entry->events.begin(), entry->events.end());
  }
  return courses;
}

}  // namespace ferz::timetable::detail
