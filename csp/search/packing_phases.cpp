#include "csp/search/packing_phases.hpp"

#include "csp/constraints/detail/propagators.hpp"

namespace csp {

std::vector<Phase> packing_phases(const Model& model) {
  std::vector<Phase> phases;
  for (const ConstraintPtr& constraint : model.constraints()) {
    auto bins = detail::bins_by_size(*constraint);
    if (!bins.empty()) phases.push_back({std::move(bins), Pick::first, Try::min});
  }
  return phases;
}

}  // namespace csp
