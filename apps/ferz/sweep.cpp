#include "apps/ferz/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "problems/common/detail/text.hpp"
#include "problems/common/error.hpp"

namespace ferz::cli {
namespace {

constexpr double most_in_sweep = 10'000;

struct SweepRule {
  double least;
  double most;
  double step;
  bool whole;
  std::string wanted;
};

std::vector<double> parse_sweep(std::string_view name, std::string_view text,
                                const SweepRule& rule) {
  const auto refuse = [&](std::string_view cause = "") {
    return Error(fmt::format("{} takes {}, not {}{}", name, rule.wanted, quote(text), cause));
  };
  const auto number = [&](std::string_view digits) {
    const auto value = parse_number(trim(digits));
    if (!value || (rule.whole && *value != std::round(*value))) throw refuse();
    return *value;
  };
  std::set<double> values;
  for (const auto item : split(text, ",")) {
    const auto range = item.substr(0, item.find(':'));
    const auto dots = range.find("..");
    const double first = number(range.substr(0, dots));
    const double last = dots == std::string_view::npos ? first : number(range.substr(dots + 2));
    const double step = range == item ? rule.step : number(item.substr(range.size() + 1));
    if (first < rule.least || last > rule.most) throw refuse();
    if (first > last || step <= 0) throw refuse(": a range must go upward");
    const double steps = std::floor(((last - first) / step) + 1e-9);
    if (steps + static_cast<double>(values.size()) >= most_in_sweep) {
      throw refuse(fmt::format(": that is more than {} values", most_in_sweep));
    }
    for (int i = 0; i <= static_cast<int>(steps); ++i) {
      // Without the rounding, three steps of 0.1 would make 0.30000000000000004.
      const double value = first + (i * step);
      values.insert(rule.whole ? value : std::round(value * 1e9) / 1e9);
    }
  }
  if (values.empty()) throw refuse();
  return {values.begin(), values.end()};
}

}  // namespace

std::vector<int> parse_sizes(std::string_view name, std::string_view text, int least, int most) {
  const auto wanted =
      fmt::format("whole numbers from {} to {}, such as 8, 4..12 or 10..50:10", least, most);
  const auto sizes = parse_sweep(name, text, {1.0 * least, 1.0 * most, 1, true, wanted});
  return {sizes.begin(), sizes.end()};
}

std::vector<double> parse_shares(std::string_view name, std::string_view text) {
  return parse_sweep(name, text,
                     {0, 1, 0.05, false, "shares from 0 to 1, such as 0.4 or 0.1..0.9:0.1"});
}

}  // namespace ferz::cli
