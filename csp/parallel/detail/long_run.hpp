#pragma once

#include <functional>
#include <memory>

#include "csp/parallel/detail/ledger.hpp"

namespace csp::detail {

/// A long count, as the plan lays it out. It must not be trusted once the run has stopped.
struct Workload {
  Formula formula;
  /// The job of a stage, from a recipe if there is one. Throws `OtherCut`.
  std::function<std::unique_ptr<CountJob>(std::size_t stage, const Recipe* recipe)> job;
};

// The three things that a process can do with it.

/// Counts, hands out units to the cluster's other processes, and keeps the checkpoint.
CountResult lead(const Workload& workload, const LongCount& options, const Run& run);

/// Counts the units that the leader hands out, and returns the leader's answer.
CountResult follow(const Workload& workload, Cluster& cluster, const Run& run);

/// Times up to `units` units of each stage.
CountResult forecast(const Workload& workload, std::uint64_t units, std::uint64_t seed,
                     const Run& run);

}  // namespace csp::detail
