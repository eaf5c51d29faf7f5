#include "problems/timetable/detail/classes.hpp"

#include <algorithm>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/lists.hpp"

namespace ferz::timetable::detail {
namespace {

constexpr std::size_t max_cohorts = 1024;

/// A split with one group leaves the rest of the class as another.
std::size_t ways_of(const std::vector<Index>& groups) {
  return std::max<std::size_t>(groups.size(), 2);
}

std::size_t combinations(const std::vector<std::vector<Index>>& splits) {
  std::size_t count = 1;
  for (const auto& groups : splits) count *= ways_of(groups);
  return count;
}

}  // namespace

Index Classes::entry_for(std::string_view name) {
  const Index number = names_.add(name);
  entries_.resize(names_.size());
  return number;
}

Index Classes::add(const Record& record, const std::string& name,
                   const std::vector<Index>& events) {
  const Index number = entry_for(name);
  entries_[number].events.insert(entries_[number].events.end(), events.begin(), events.end());
  const auto first = name.find('/');
  const auto last = name.rfind('/');
  if (first == std::string::npos || first == 0 || last + 1 == name.size() ||
      entries_[number].is_group)
    return number;
  entries_[number].is_group = true;
  const Index parent = entry_for(trim(std::string_view(name).substr(0, first)));
  entries_[number].wholes = {parent};
  Entry& whole = entries_[parent];
  const Index split =
      whole.splits.add(trim(std::string_view(name).substr(first + 1, last - first)));
  whole.groups.resize(whole.splits.size());
  whole.groups[split].push_back(number);
  if (combinations(whole.groups) > max_cohorts)
    throw record.error(
        fmt::format("the splits of a class combine in at most {} ways", max_cohorts));
  return number;
}

void Classes::add_cohorts(Index whole) {
  const auto& splits = entries_[whole].groups;
  const std::size_t count = combinations(splits);
  for (std::size_t way = 0; way < count; ++way) {
    const auto number = static_cast<Index>(cohorts_.size());
    Resource cohort{.events = entries_[whole].events};
    entries_[whole].cohorts.push_back(number);
    std::size_t digits = way;
    for (const auto& groups : splits) {
      const std::size_t choice = digits % ways_of(groups);
      digits /= ways_of(groups);
      if (choice >= groups.size()) continue;
      Entry& group = entries_[groups[choice]];
      group.cohorts.push_back(number);
      cohort.events.insert(cohort.events.end(), group.events.begin(), group.events.end());
      cohort.name += (cohort.name.empty() ? "" : " with ") + names_[groups[choice]];
    }
    cohorts_.push_back({cohort.name.empty() ? names_[whole] : cohort.name, as_set(cohort.events)});
  }
}

std::size_t Classes::attendances() const {
  std::size_t total = 0;
  for (const Entry& entry : entries_) {
    if (entry.is_group) continue;
    const std::size_t count = combinations(entry.groups);
    total += count * (entry.events.size() + 1);
    for (const auto& groups : entry.groups) {
      for (const Index group : groups)
        total += count / ways_of(groups) * entries_[group].events.size();
    }
  }
  return total;
}

void Classes::close() {
  for (Index number = 0; number < entries_.size(); ++number) {
    if (!entries_[number].is_group) add_cohorts(number);
  }
  for (auto group = static_cast<Index>(entries_.size()); group-- > 0;) {
    const std::string name = names_[group];
    if (!entries_[group].is_group || name.find('/') == name.rfind('/')) continue;
    const std::size_t known = entries_.size();
    const Index split = entry_for(trim(std::string_view(name).substr(0, name.rfind('/'))));
    if (split == known) entries_[split].is_group = entries_[split].is_split = true;
    if (!entries_[split].is_split) continue;
    entries_[group].wholes.push_back(split);
    auto& cohorts = entries_[split].cohorts;
    cohorts.insert(cohorts.end(), entries_[group].cohorts.begin(), entries_[group].cohorts.end());
  }
}

bool Classes::is_within(Index name, Index other) const {
  return name == other || std::ranges::count(entries_[name].wholes, other) > 0;
}

std::vector<Resource> Classes::audiences() const {
  std::vector<Resource> list;
  for (Index number = 0; number < entries_.size(); ++number) {
    const Entry& entry = entries_[number];
    if (entry.is_group) continue;
    std::vector<Index> all = entry.events;
    for (const auto& groups : entry.groups) {
      for (const Index group : groups) {
        const auto& events = entries_[group].events;
        if (entry.events.empty()) list.push_back({names_[group], as_set(events)});
        all.insert(all.end(), events.begin(), events.end());
      }
    }
    if (!entry.events.empty()) list.push_back({names_[number], as_set(all)});
  }
  return list;
}

}  // namespace ferz::timetable::detail
