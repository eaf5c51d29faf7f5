#include "csp/model/detail/incumbent.hpp"

#include <algorithm>
#include <utility>

#include "csp/model/detail/access.hpp"

namespace csp::detail {

Incumbent::Incumbent(const Model& model, Scale scale, bool first_only, Improved improved,
                     Bounded bounded)
    : model_(model),
      scale_(scale),
      optimising_(model.objective() || !model.costs().empty()),
      first_only_(first_only),
      improved_(std::move(improved)),
      bounded_(std::move(bounded)),
      bound_(scale.least) {}

void Incumbent::offer(std::vector<Value> values, Cost cost) {
  const std::scoped_lock lock(mutex_);
  if (cost >= cost_ || (first_only_ && found())) return;
  values_ = std::move(values);
  cost_ = cost;
  if (optimising_ && improved_) {
    improved_(SolutionAccess::make(registry_of(model_), values_),
              objective_of(std::min(cost, bound_.load())));
  }
  report_bound();
}

void Incumbent::raise_bound(Cost bound) {
  if (bound <= bound_) return;
  const std::scoped_lock lock(mutex_);
  bound_ = std::max(bound_.load(), bound);
  report_bound();
}

void Incumbent::close(std::vector<Atom> conflict) {
  const std::scoped_lock lock(mutex_);
  bound_ = none;
  conflict_ = std::move(conflict);
  report_bound();
}

void Incumbent::report_bound() {
  const Cost bound = std::min(cost_.load(), bound_.load());
  if (!optimising_ || !bounded_ || bound == none || bound <= reported_bound_) return;
  reported_bound_ = bound;
  bounded_(objective_of(bound));
}

Cost Incumbent::best(std::vector<Value>& values) const {
  const std::scoped_lock lock(mutex_);
  values = values_;
  return cost_;
}

SolveResult Incumbent::result() {
  if (!found()) {
    return {.status = settled() ? Status::infeasible : Status::unknown, .conflict = conflict_};
  }
  SolveResult result{Status::solved, SolutionAccess::make(registry_of(model_), std::move(values_))};
  if (!optimising_) return result;
  result.bound = objective_of(std::min(cost_.load(), bound_.load()));
  if (cost_ <= bound_) result.status = Status::optimal;
  return result;
}

}  // namespace csp::detail
