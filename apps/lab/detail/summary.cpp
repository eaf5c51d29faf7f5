#include "apps/lab/detail/summary.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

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

std::string series_name(const Traits& traits, const std::vector<Traits>& all) {
  std::vector<std::string_view> parts{traits.front()};
  for (std::size_t i = 1; i < traits.size(); ++i) {
    const auto differs = [&](const Traits& other) { return other[i] != traits[i]; };
    if (!traits[i].empty() && std::any_of(all.begin(), all.end(), differs)) {
      parts.emplace_back(traits[i]);
    }
  }
  return fmt::format("{}", fmt::join(parts, " / "));
}

}  // namespace

std::optional<Mean> Group::mean(Figure figure) const {
  double count = 0;
  double sum = 0;
  double error = 0;
  Plot::Spread range{HUGE_VAL, -HUGE_VAL};
  for (const Run* run : finished) {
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
  return Mean{value, count > 1 ? std::optional(range) : std::nullopt};
}

Summary::Summary(std::span<const Run> runs) {
  if (!runs.empty()) parameter = runs.front().parameter;
  std::vector<Traits> known;
  for (const Run& run : runs) {
    if (run.parameter != parameter) {
      throw Error(fmt::format("runs against {} and against {} cannot share a report",
                              quote(parameter), quote(run.parameter)));
    }
    const Traits traits = traits_of(run);
    const auto place = std::find(known.begin(), known.end(), traits) - known.begin();
    if (place == std::ssize(known)) known.push_back(traits);
    Group& group = groups[run.size][static_cast<std::size_t>(place)];
    (run.outcome == Outcome::unknown ? group.stopped : group.finished).push_back(&run);
  }
  for (const Traits& traits : known) series.push_back(series_name(traits, known));
}

}  // namespace ferz::lab::detail
