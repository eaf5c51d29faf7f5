#include "csp/search/detail/incumbent.hpp"
#include "csp/model/detail/access.hpp"

#include <algorithm>

namespace csp::detail {

Value Incumbent::cost() const { return sign() * best_->value(model_.objective()->term); }

Value Incumbent::bound() const {
  return sign() * (closed_ ? cost() : std::min(cost(), least_cost_));
}

void Incumbent::offer(std::span<const Value> values) {
  const std::scoped_lock lock(mutex_);
  Solution solution = SolutionAccess::make(roster_of(model_), values);
  const auto& objective = model_.objective();
  if (best_ && (!objective || first_only_ || sign() * solution.value(objective->term) >= cost())) {
    return;
  }
  best_ = std::move(solution);
  ++version_;
  if (objective && improved_) improved_(*best_, bound());
}

void Incumbent::confine(Interval range) {
  const std::scoped_lock lock(mutex_);
  least_cost_ = std::max(least_cost_, sign() > 0 ? range.min : -range.max);
}

void Incumbent::close(std::vector<Atom> conflict) {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  conflict_ = std::move(conflict);
}

bool Incumbent::settled() const {
  const std::scoped_lock lock(mutex_);
  return closed_ || (best_ && (first_only_ || !model_.objective() || cost() <= least_cost_));
}

std::optional<Atom> Incumbent::news(std::uint64_t& version, std::vector<Value>& values) const {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(version, version_) == version_ || !model_.objective()) return {};
  values.assign(best_->values().begin(), best_->values().end());
  return atom(model_.objective()->term, sign() > 0 ? Relation::at_most : Relation::at_least,
              sign() * (cost() - 1));
}

SolveResult Incumbent::result(const Stats& stats) const {
  const std::scoped_lock lock(mutex_);
  SolveResult result{.solution = best_, .stats = stats};
  if (!best_) {
    result.status = closed_ ? Status::infeasible : Status::unknown;
    result.conflict = conflict_;
  } else if (model_.objective()) {
    result.bound = bound();
    result.status = bound() == sign() * cost() ? Status::optimal : Status::solved;
  } else {
    result.status = Status::solved;
  }
  return result;
}

}  // namespace csp::detail
