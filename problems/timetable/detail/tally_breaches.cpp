// The scorer draws each day as text: # for a busy period, - for a free one that the rule marks, and
// a dot for any other.

#include <algorithm>
#include <numeric>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/breaches.hpp"
#include "problems/timetable/detail/words.hpp"

namespace ferz::timetable::detail {
namespace {

Cost signs(std::string_view text, char sign) { return std::count(text.begin(), text.end(), sign); }

Cost measure_drawn(const Tally& rule, std::string_view day) {
  const Cost busy = signs(day, '#');
  const auto first = day.find('#');
  Cost total = 0;
  switch (rule.of) {
    case Tally::Of::periods:
    case Tally::Of::starts:
      return busy;
    case Tally::Of::busy_days:
      return busy > 0 ? 1 : 0;
    case Tally::Of::free_days:
      return busy > 0 ? 0 : 1;
    case Tally::Of::gaps:
      return busy == 0 ? 0 : signs(day.substr(first, day.rfind('#') - first), '.');
    case Tally::Of::lateness:
      return busy == 0 ? 0 : signs(day.substr(0, first), '.');
    case Tally::Of::shortfall:
      return std::max<Cost>(rule.threshold - busy, 0);
    case Tally::Of::thin_days:
      return std::clamp<Cost>(rule.threshold - busy, 0, busy);
    case Tally::Of::missed:
      return signs(day, '-');
    case Tally::Of::long_runs:
      for (const auto run : split(day, ".-"))
        total += std::max<Cost>(std::ssize(run) - rule.threshold, 0);
  }
  return total;
}

std::string complaint(const Problem& problem, const Tally& rule, Cost amount,
                      std::string_view days) {
  switch (rule.of) {
    case Tally::Of::periods:
      return "has " + counted(amount, "period");
    case Tally::Of::starts:
      return "has " + counted(amount, problem.noun);
    case Tally::Of::busy_days:
      return "has " + counted(amount, "busy day");
    case Tally::Of::free_days:
      return "has " + counted(amount, "free day");
    case Tally::Of::gaps:
      return "has " + counted(amount, "gap");
    case Tally::Of::lateness:
      return "starts " + counted(amount, "period") + " late";
    case Tally::Of::long_runs:
      return "has more than " + counted(rule.threshold, "period") + " in a row";
    case Tally::Of::shortfall:
    case Tally::Of::thin_days:
      return "has only " + counted(signs(days, '#'), "period");
    case Tally::Of::missed:
      return "is missing from " + counted(amount, "pinned period");
  }
  return {};
}

std::string span_name(const Problem& problem, int first, int days) {
  const auto name = [&](int day) {
    return problem.day_names.empty() ? fmt::format("day {}", day) : problem.day_names[day];
  };
  if (days == 1) return "on " + name(first);
  return fmt::format("from {} to {}", name(first), name(first + days - 1));
}

}  // namespace

std::vector<Breach> tally_breaches(const Problem& problem, const Timetable& timetable,
                                   const Tally& rule) {
  std::string drawn(problem.periods(), '.');
  for (std::size_t period = 0; period < rule.marked.size(); ++period) {
    if (rule.marked[period]) drawn[period] = '-';
  }
  for (const Index event : rule.events) {
    for (const int period : occupied(problem, timetable, event)) {
      drawn[period] = '#';
      if (rule.of == Tally::Of::starts) break;
    }
  }
  const auto part = [&](std::size_t first_day, std::size_t days) {
    return std::string_view(drawn).substr(first_day * problem.periods_per_day,
                                          days * problem.periods_per_day);
  };
  std::vector<Cost> by_day(problem.days);
  for (int day = 0; day < problem.days; ++day) by_day[day] = measure_drawn(rule, part(day, 1));
  std::vector<Breach> found;
  const int days = std::min(rule.days, problem.days);
  for (int first = 0; first + days <= problem.days; ++first) {
    const Cost amount =
        std::accumulate(by_day.begin() + first, by_day.begin() + first + days, Cost{0});
    if (amount <= rule.most) continue;
    found.push_back(
        {amount - rule.most, rule.events,
         fmt::format("{} {} {}", rule.who, complaint(problem, rule, amount, part(first, days)),
                     span_name(problem, first, days))});
  }
  return found;
}

}  // namespace ferz::timetable::detail
