#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

namespace csp {

/// When a run gives up. Whichever limit comes first ends it.
struct Limits {
  /// Wall-clock time from the start of the call.
  std::optional<std::chrono::duration<double>> time;
  /// Search nodes, and moves of local search. Unlike time, this limit repeats exactly.
  std::optional<std::uint64_t> steps;
  /// Set this flag from any thread or a signal handler to end the run. It must outlive the run.
  const std::atomic<bool>* cancel = nullptr;
};

}  // namespace csp
