#pragma once

#include <memory>

#include "csp/base/stop.hpp"
#include "csp/local/best_so_far.hpp"
#include "csp/local/local_options.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// Independent runs of local search, one a thread, that share only the best solution. Each call
/// goes on from where the last one ended. A short one is left to the first run alone.
class LocalTeam {
 public:
  LocalTeam(const Model& model, std::span<const CostTermPtr> terms, const LocalOptions& options,
            std::uint64_t seed, unsigned threads, Stop& stop, BestSoFar& incumbent);
  LocalTeam(const LocalTeam&) = delete;
  LocalTeam& operator=(const LocalTeam&) = delete;
  ~LocalTeam();

  /// Whether the atoms leave some variable no value. Nothing else may be called then.
  [[nodiscard]] bool refuted() const;
  /// The variables with a choice of values.
  [[nodiscard]] std::size_t movable() const;

  // Both return the steps of the longest run.

  /// Looks for a first solution by tabu search.
  std::uint64_t repair(std::uint64_t steps);
  /// Anneals, until the stop's clock says `until` at the latest. It needs a solution.
  std::uint64_t anneal(std::uint64_t steps, double until);

  /// The steps of all runs.
  [[nodiscard]] std::uint64_t moves() const { return moves_; }

 private:
  struct Walker;

  Walker& walker(std::size_t index);
  std::uint64_t on_each(bool alone, const std::function<std::uint64_t(Walker&)>& work);

  const Model& model_;
  std::span<const CostTermPtr> terms_;
  const LocalOptions& options_;
  std::uint64_t seed_;
  Stop& stop_;
  BestSoFar& incumbent_;
  std::vector<std::unique_ptr<Walker>> walkers_;
  std::uint64_t moves_ = 0;
};

}  // namespace csp::detail
