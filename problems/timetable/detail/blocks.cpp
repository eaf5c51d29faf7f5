#include "problems/timetable/detail/blocks.hpp"

#include <span>

#include "problems/timetable/detail/rule_makers.hpp"

namespace ferz::timetable::detail {
namespace {

/// `rules` gives the rule that ties an event, if any does.
void keep_one_option(const Problem& problem, const std::map<Index, std::size_t>& rules,
                     Resource& cohort) {
  std::map<std::size_t, Index> longest;
  for (const Index event : cohort.events) {
    const auto rule = rules.find(event);
    if (rule == rules.end()) continue;
    Index& kept = longest.try_emplace(rule->second, event).first->second;
    if (problem.events[event].length > problem.events[kept].length) kept = event;
  }
  std::erase_if(cohort.events, [&](Index event) {
    return rules.contains(event) && longest.at(rules.at(event)) != event;
  });
}

}  // namespace

void tie_blocks(const Curriculum& curriculum, const std::vector<Record>& records,
                Problem& problem) {
  std::map<Index, std::size_t> first_entries;
  std::map<std::pair<Index, std::optional<int>>, std::vector<std::vector<Index>>> options;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const auto& entry = curriculum.entries[i];
    if (!entry.block) continue;
    const std::size_t first = first_entries.try_emplace(*entry.block, i).first->second;
    const auto& other = curriculum.entries[first];
    if (problem.events[entry.events[0]].length != problem.events[other.events[0]].length ||
        entry.week.has_value() != other.week.has_value()) {
      throw records[i].error_in(
          "block", fmt::format("the rows of a block need the same length, and all or none a "
                               "'per_cycle' without a week; this one differs from {}",
                               records[first].origin()));
    }
    options[{*entry.block, entry.week}].push_back(entry.events);
  }
  std::map<Index, std::size_t> rules;
  for (const auto& [key, lists] : options) {
    const Record& first = records[first_entries[key.first]];
    for (auto& events : turn_by_turn(lists)) {
      for (const Index event : events) rules[event] = problem.rules.size();
      problem.rules.push_back({"block", std::nullopt, Pairing{std::move(events)},
                               fmt::format("{}: block {}", first.origin(), first["block"])});
    }
  }
  for (Resource& cohort : std::span(problem.resources).subspan(curriculum.teachers.size()))
    keep_one_option(problem, rules, cohort);
}

}  // namespace ferz::timetable::detail
