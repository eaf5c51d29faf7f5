#include "problems/timetable/detail/proof_tallies.hpp"

#include "problems/timetable/detail/places.hpp"

namespace ferz::timetable::detail {
namespace {

csp::Linear total_of(std::span<const csp::Var> flags) {
  csp::Linear total;
  for (const csp::Var flag : flags) total += flag;
  return total;
}

}  // namespace

ProofTallies::ProofTallies(const Problem& problem, csp::Model& model, std::vector<csp::Var> starts)
    : problem_(problem),
      model_(model),
      starts_(std::move(starts)),
      resources_(resources_by_event(problem)),
      covers_(starts_.size()) {
  for (Index event = 0; event < starts_.size(); ++event) {
    const int length = problem.events[event].length;
    for (int period = 0; period < problem.periods(); ++period) {
      if (length == 1) {
        covers_[event].push_back(starts_[event] == period);
        continue;
      }
      std::vector<csp::Atom> ways;
      for (int start = std::max(period - length + 1, 0); start <= period; ++start)
        ways.push_back(starts_[event] == start);
      covers_[event].push_back(model.bool_var() == 1);
      model.add(csp::iff_any(covers_[event].back(), std::move(ways)));
    }
  }
  for (const Resource& resource : problem.resources) busy(resource.events, false);
}

/// Events of one resource are never at once, so their periods add up. That lets the search count.
const ProofTallies::Flags& ProofTallies::busy(const std::vector<Index>& events, bool only_starts) {
  const auto [known, is_new] = busy_.try_emplace({events, only_starts});
  Flags& flags = known->second;
  if (!is_new) return flags;
  flags = model_.bool_vars(problem_.periods());
  const bool exclusive = events.size() < 2 || !common_resources(resources_, events).empty();
  for (int period = 0; period < problem_.periods(); ++period) {
    std::vector<csp::Atom> atoms;
    atoms.reserve(events.size());
    for (const Index event : events)
      atoms.push_back(only_starts ? starts_[event] == period : covers(event, period));
    model_.add(exclusive ? csp::how_many(std::move(atoms), flags[period])
                         : csp::iff_any(flags[period] == 1, std::move(atoms)));
  }
  csp::Value length = 0;
  for (const Index event : events) length += only_starts ? 1 : problem_.events[event].length;
  model_.add(exclusive ? total_of(flags) == length : total_of(flags) <= length);
  return flags;
}

csp::Var ProofTallies::any(std::span<const csp::Var> flags) {
  std::vector<csp::Atom> atoms;
  for (const csp::Var flag : flags) atoms.push_back(flag == 1);
  const csp::Var result = model_.bool_var();
  model_.add(csp::iff_any(result == 1, std::move(atoms)));
  return result;
}

csp::Var ProofTallies::unless(std::vector<csp::Atom> atoms) {
  const csp::Var result = model_.bool_var();
  model_.add(csp::iff_any(result == 0, std::move(atoms)));
  return result;
}

csp::Linear ProofTallies::measure(const Tally& rule, int day, std::span<const csp::Var> flags) {
  using Of = Tally::Of;
  if (rule.of == Of::periods || rule.of == Of::starts) return total_of(flags);
  if (rule.of == Of::busy_days) return any(flags);
  if (rule.of == Of::free_days) return 1 - csp::Linear(any(flags));
  if (rule.of == Of::shortfall || rule.of == Of::thin_days) {
    const csp::Var amount = model_.int_var(0, rule.threshold);
    const csp::Var filled = rule.of == Of::thin_days ? model_.bool_var() : model_.int_var(1, 1);
    model_.add(csp::implies(filled == 1, total_of(flags) + amount >= rule.threshold));
    model_.add(csp::implies(filled == 0, total_of(flags) <= amount));
    return amount;
  }
  csp::Linear total;
  for (int i = 0; i < std::ssize(flags); ++i) {
    const bool marked = !rule.marked.empty() && rule.marked[day * problem_.periods_per_day + i];
    if (rule.of == Of::missed && marked) total += 1 - csp::Linear(flags[i]);
    if (rule.of == Of::lateness && !marked)
      total += unless({any(flags.first(i + 1)) == 1, any(flags.subspan(i + 1)) == 0});
    if (rule.of == Of::gaps && !marked)
      total += unless({any(flags.first(i)) == 0, flags[i] == 1, any(flags.subspan(i + 1)) == 0});
    if (rule.of != Of::long_runs || i < rule.threshold) continue;
    std::vector<csp::Atom> pauses;
    for (int j = i - rule.threshold; j <= i; ++j) pauses.push_back(flags[j] == 0);
    total += unless(std::move(pauses));
  }
  return total;
}

void ProofTallies::add(const Tally& rule, csp::Var on) {
  const std::span flags(busy(rule.events, rule.of == Tally::Of::starts));
  const auto length = static_cast<std::size_t>(problem_.periods_per_day);
  std::vector<csp::Linear> by_day;
  by_day.reserve(problem_.days);
  for (int day = 0; day < problem_.days; ++day)
    by_day.push_back(measure(rule, day, flags.subspan(day * length, length)));
  const int days = std::min(rule.days, problem_.days);
  for (int first = 0; first + days <= problem_.days; ++first) {
    csp::Linear total;
    for (int day = first; day < first + days; ++day) total += by_day[day];
    model_.add(csp::implies(on == 1, total <= rule.most));
  }
}

}  // namespace ferz::timetable::detail
