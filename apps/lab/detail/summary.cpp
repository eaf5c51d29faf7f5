#include "apps/lab/detail/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "problems/common/detail/text.hpp"
#include "problems/common/error.hpp"

namespace ferz::lab::detail {
namespace {

/// All that sets a series apart. The strategy is always named.
using Traits = std::array<std::string, 6>;

Traits traits_of(const Run& run) {
  return {run.strategy,
          run.formulation,
          run.var_order,
          run.value_order,
          run.goal == Goal::first ? "first" : "all",
          run.probes > 0 || run.outcome == Outcome::estimated ? "estimate" : ""};
}

/// Each leaves out what all series share.
std::vector<std::string> series_names(const std::vector<Traits>& all) {
  std::array<bool, std::tuple_size_v<Traits>> varies{};
  for (const Traits& traits : all) {
    for (std::size_t i = 0; i < traits.size(); ++i) varies[i] |= traits[i] != all.front()[i];
  }
  std::vector<std::string> names;
  for (const Traits& traits : all) {
    std::string& name = names.emplace_back(traits.front());
    for (std::size_t i = 1; i < traits.size(); ++i) {
      if (varies[i] && !traits[i].empty()) name += " / " + traits[i];
    }
  }
  return names;
}

/// Keeps the runs on the instances that all the groups have, if they share any.
void keep_shared_instances(std::map<std::size_t, Group>& groups) {
  std::map<std::string_view, std::set<std::size_t>> series_of;
  for (const auto& [series, group] : groups) {
    for (const Run* run : group.runs()) series_of[run->instance].insert(series);
  }
  std::erase_if(series_of, [&](const auto& entry) { return entry.second.size() < groups.size(); });
  if (series_of.empty()) return;
  const auto is_unshared = [&](const Run* run) { return !series_of.contains(run->instance); };
  for (auto& [series, group] : groups) {
    group.left_out =
        std::erase_if(group.finished, is_unshared) + std::erase_if(group.stopped, is_unshared);
  }
}

}  // namespace

std::vector<const Run*> Group::runs() const {
  auto all = finished;
  all.insert(all.end(), stopped.begin(), stopped.end());
  return all;
}

std::optional<Mean> Group::mean(Figure figure) const {
  if (figure == &Figures::checks && !counts_checks) return std::nullopt;
  double count = 0;
  double sum = 0;
  double error = 0;
  Plot::Spread range{HUGE_VAL, -HUGE_VAL};
  for (const Run* run : runs()) {
    const auto& value = run->figures.*figure;
    if (!value) continue;
    ++count;
    sum += *value;
    error = std::hypot(error, (run->errors.*figure).value_or(0));
    range = {std::min(range.low, *value), std::max(range.high, *value)};
  }
  if (count == 0) return std::nullopt;
  const double value = sum / count;
  if (estimated()) {
    const double margin = 1.96 * error / count;
    return Mean{value, Plot::Spread{std::max(value - margin, 0.0), value + margin}};
  }
  return Mean{value, count > 1 ? std::optional(range) : std::nullopt, !stopped.empty()};
}

Summary::Summary(std::span<const Run> runs) {
  if (!runs.empty()) parameter = runs.front().parameter;
  std::vector<Traits> known;
  std::map<Traits, std::size_t> places;
  std::set<std::size_t> checking;
  for (const Run& run : runs) {
    if (run.parameter != parameter) {
      throw Error(fmt::format("runs against {} and against {} cannot share a report",
                              quote(parameter), quote(run.parameter)));
    }
    const auto [place, is_new] = places.try_emplace(traits_of(run), known.size());
    if (is_new) known.push_back(place->first);
    Group& group = groups[run.size][place->second];
    (run.outcome == Outcome::unknown ? group.stopped : group.finished).push_back(&run);
    if (run.figures.checks > 0) checking.insert(place->second);
  }
  for (auto& [size, peers] : groups) {
    keep_shared_instances(peers);
    for (auto& [place, group] : peers) group.counts_checks = checking.contains(place);
  }
  series = series_names(known);
}

}  // namespace ferz::lab::detail
