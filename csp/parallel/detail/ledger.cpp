#include "csp/parallel/detail/ledger.hpp"

#include <numeric>

namespace csp::detail {

Count Formula::evaluate(std::vector<Count> sums) const {
  sums.resize(stages());
  const Count added =
      std::accumulate(sums.begin() + static_cast<std::ptrdiff_t>(factors), sums.end(), Count());
  sums.resize(factors);
  return (Count::product(std::move(sums)) + added) / divisor * multiplier;
}

bool Ledger::finished() const {
  if (stages.empty() || !finished(stages.back())) return false;
  // A factor of 0 leaves no solutions, and so none for the addends to count either.
  const bool settled = part.of == 1 && stages.size() <= formula.factors && stages.back().sum == 0;
  return settled || stages.size() == formula.stages();
}

Count Ledger::total() const {
  std::vector<Count> sums;
  sums.reserve(stages.size());
  for (const Stage& stage : stages) sums.push_back(stage.sum);
  return formula.evaluate(std::move(sums));
}

std::uint64_t cut_digest(const CountJob& job) {
  const Recipe recipe = job.recipe();
  Digest digest;
  digest.add_list(recipe.scheme);
  digest.add_list(recipe.numbers);
  digest.add(job.units());
  job.describe(digest);
  return digest.value();
}

}  // namespace csp::detail
