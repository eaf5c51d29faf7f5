#include "csp/packed/detail/form.hpp"

#include <algorithm>

namespace csp::detail {

Form::Form(std::span<const Interval> domains)
    : domains_(domains.begin(), domains.end()),
      first_choice_{0},
      is_view_(domains.size()),
      pieces_(domains.size()) {
  for (std::uint32_t var = 0; var < domains.size(); ++var) {
    var_of_.insert(var_of_.end(), domains[var].size(), var);
    first_choice_.push_back(static_cast<std::uint32_t>(var_of_.size()));
    live_count_.push_back(width(var));
    infeasible_ = infeasible_ || width(var) == 0;
  }
  live_.assign(var_of_.size(), 1);
}

void Form::kill(std::uint32_t choice) {
  if (!live(choice)) return;
  live_[choice] = 0;
  if (--live_count_[var_of_[choice]] == 0) infeasible_ = true;
}

/// A choice is forced when it is the last of its variable, or the last taker of a resource that
/// must be taken. Treating both alike keeps every symmetry that swaps variables with resources.
bool Form::reduce(const Group& group, std::vector<std::uint32_t>& takers) {
  constexpr std::uint32_t forced = 1U << 31;
  takers.assign(group.end_resource - group.first_resource, 0);
  for_each_taking(group, [&](std::uint32_t choice, std::uint32_t resource) {
    auto& count = ++takers[resource - group.first_resource];
    if (live_count_[var_of(choice)] > 1) return;
    if (count >= forced) infeasible_ = true;
    count |= forced;
  });
  const auto reachable = takers.size() - static_cast<std::size_t>(std::ranges::count(takers, 0U));
  const std::size_t needed = group.required ? 1 : group.plain ? group.pieces.size() : 0;
  if (reachable < needed) infeasible_ = true;

  std::vector<std::uint32_t> doomed;
  for_each_taking(group, [&](std::uint32_t choice, std::uint32_t resource) {
    const auto var = var_of(choice);
    const auto count = takers[resource - group.first_resource];
    if (live_count_[var] == 1) return;
    if (count >= forced) doomed.push_back(choice);
    if (count != 1 || reachable != needed) return;
    for (auto other = first_choice_[var]; other < first_choice_[var + 1]; ++other) {
      if (other != choice) doomed.push_back(other);
    }
  });
  for (const auto choice : doomed) kill(choice);
  return !doomed.empty();
}

bool Form::share(std::span<const std::uint32_t> choices) const {
  const auto var = var_of(choices.front());
  const auto number = number_of(choices.front());
  const auto all = [&](const auto& test) { return std::ranges::all_of(choices, test); };
  if (all([&](std::uint32_t choice) { return var_of(choice) == var; })) return true;
  return std::ranges::any_of(pieces(var), [&](const Piece& own) {
    const auto takes_too = [&](std::uint32_t choice) {
      const auto i = number_of(choice);
      return std::ranges::any_of(
          std::ranges::equal_range(pieces(var_of(choice)), own.group, {}, &Piece::group),
          [&](const Piece& piece) {
            return piece.has(i) && piece.first_resource + i == own.first_resource + number;
          });
    };
    return own.has(number) && all(takes_too);
  });
}

std::vector<Value> Form::forced_values() const {
  std::vector<Value> values(variable_count());
  for (std::uint32_t choice = 0; choice < choice_count(); ++choice) {
    if (live(choice)) values[var_of(choice)] = value_of(choice);
  }
  return values;
}

std::uint64_t Form::live_mask(std::uint32_t var) const {
  std::uint64_t mask = 0;
  for (std::uint32_t i = 0; i < width(var); ++i) {
    if (live(first_choice_[var] + i)) mask |= std::uint64_t{1} << i;
  }
  return mask;
}

}  // namespace csp::detail
