#include "csp/search/detail/branching_portfolio.hpp"

#include <algorithm>

#include "csp/constraints/detail/reasoning.hpp"

namespace csp::detail {
namespace {

constexpr std::uint64_t failures_per_run = 50;
constexpr std::uint64_t failures_per_neighbourhood = 60;
/// How long `Obedience::at_first` lasts if no solution comes.
constexpr std::uint64_t obedient_failures = 2000;

}  // namespace

BranchingPortfolio::BranchingPortfolio(const Model& model, const Setup& setup, ClauseBase& clauses,
                                       PhaseBrancher& phases, Guide* guide)
    : model_(model),
      setup_(setup),
      clauses_(clauses),
      phases_(phases),
      guide_(guide),
      lengths_{Luby(failures_per_run), Luby(failures_per_run), Luby(failures_per_run),
               Luby(failures_per_run), Luby(failures_per_run)} {}

std::optional<Atom> BranchingPortfolio::choose(Store& store) {
  if (aim_ && !store.entails(*aim_) && !store.entails(!*aim_)) return aim_;
  if (way_ == by_phases) return phases_.choose(store, {});
  if (way_ == by_neighbourhood) {
    if (const auto restored = neighbourhood_->choose(store)) return restored;
  }
  if (guide_ != nullptr && (way_ == by_guide || way_ == by_neighbourhood)) {
    if (const auto suggested = guide_->suggest(store)) return suggested;
  }
  const auto liked = way_ == by_best ? std::span<const Value>(best_) : std::span<const Value>();
  const auto active = clauses_.most_active();
  if (!active) return phases_.choose(store, liked);
  return liked.empty() || active->holds(liked[active->var.index()]) ? *active : !*active;
}

void BranchingPortfolio::follow(std::span<const Value> best) {
  best_.assign(best.begin(), best.end());
  improved_ = true;
}

bool BranchingPortfolio::obeys(std::uint64_t failures) const {
  if (!setup_.by_activity) return true;
  return setup_.own_phases > 0 && setup_.obedience == Obedience::at_first && best_.empty() &&
         failures < obedient_failures;
}

BranchingPortfolio::Way BranchingPortfolio::next_way() const {
  Way next = guide_ != nullptr && spent_[by_guide] <= spent_[by_activity] ? by_guide : by_activity;
  for (const Way way : {by_phases, by_best, by_neighbourhood}) {
    const bool possible = way == by_phases ? setup_.own_phases > 0 : !best_.empty();
    if (possible && spent_[way] < spent_[next]) next = way;
  }
  return next;
}

void BranchingPortfolio::aim(const Store& store, bool improved) {
  aim_.reset();
  stride_ = improved ? std::min(2 * stride_, max_value) : std::max<Value>(stride_ / 8, 1);
  if (stride_ < 4) return;
  const auto [term, maximise] = *model_.objective();
  // The demand for a better solution is the bound.
  stride_ = std::min(stride_, store.max(term) - store.min(term) + 1);
  aim_ = maximise ? at_or_above(term, store.min(term) + stride_ / 2)
                  : at_or_below(term, store.max(term) - stride_ / 2);
}

/// A search by depth would lose itself among poor solutions. So most runs by the guide first ask
/// for a cost near the bound, where reduced costs also prune much.
void BranchingPortfolio::aim_low(const Store& store) {
  aim_.reset();
  if (way_ != by_guide || !model_.objective() || best_.empty()) return;
  const auto [term, maximise] = *model_.objective();
  const Value reach = (store.max(term) - store.min(term)) >> (++guided_runs_ % 4);
  aim_ = maximise ? at_or_above(term, store.max(term) - reach)
                  : at_or_below(term, store.min(term) + reach);
}

std::uint64_t BranchingPortfolio::begin_run(Store& store, std::uint64_t failures) {
  const bool improved = std::exchange(improved_, false);
  const auto so_far = clauses_.work() + (guide_ != nullptr ? guide_->work() : 0);
  const auto work = so_far - std::exchange(work_at_start_, so_far);
  if (obeys(failures)) {
    if (setup_.by_activity) return obedient_failures;
    return setup_.restarts ? failures + lengths_[way_].next() : Restarts::never;
  }

  if (way_ == by_neighbourhood && !improved && !aim_) neighbourhood_->resize();
  for (double& merit : merit_) merit *= 0.98;
  if (improved) merit_[way_] = 1;
  constexpr std::array<double, ways> balanced{0.5, 1, 1, 0.3, 0};
  constexpr std::array<double, ways> guided{0.02, 0.2, 0.05, 0.5, 2};
  double share = guide_ != nullptr ? guided[way_] : best_.empty() ? 1 : balanced[way_];
  if (way_ == by_neighbourhood && setup_.favours_neighbourhoods) share = 20;
  spent_[way_] += static_cast<double>(work + 100) / (share + 2 * merit_[way_]);
  // A way that has only now become possible does not get the others' past as well.
  const double floor = spent_[by_activity] - 1e6;
  for (double& spent : spent_) spent = std::max(spent, floor);

  if (!improved || way_ == by_phases) way_ = next_way();
  if (guide_ != nullptr) {
    aim_low(store);
  } else if (!best_.empty()) {
    aim(store, improved);
  }
  if (way_ == by_neighbourhood) {
    if (!neighbourhood_) {
      const auto count = setup_.own_phases > 0 ? setup_.own_phases : setup_.phases.size();
      neighbourhood_.emplace(model_, std::span(setup_.phases).first(count), setup_.seed);
    }
    neighbourhood_->draw(store, best_);
  }
  if (!setup_.restarts) return Restarts::never;
  return failures + (way_ == by_neighbourhood || (aim_ && way_ != by_guide)
                         ? failures_per_neighbourhood
                         : lengths_[way_].next());
}

}  // namespace csp::detail
