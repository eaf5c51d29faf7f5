#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "csp/base/result.hpp"
#include "csp/base/run.hpp"

namespace csp::detail {

/// A count cut into numbered units that are independent and add up to the whole.
class CountJob {
 public:
  /// Counts units on one thread.
  class Worker {
   public:
    virtual ~Worker() = default;
    /// Nothing if the run stopped first.
    virtual std::optional<Count> count(std::size_t unit) = 0;
    /// The cost of all units so far.
    [[nodiscard]] virtual Stats stats() const = 0;
  };

  virtual ~CountJob() = default;

  [[nodiscard]] virtual std::size_t units() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Worker> worker(const Stop& stop) const = 0;
};

/// Hands the units out to threads on demand, and adds them up.
CountResult run_job(const CountJob& job, const Run& run);

/// The status of a count that has or has not run to its end.
inline Status count_status(bool complete, const Count& solutions) {
  if (!complete) return Status::unknown;
  return solutions == 0 ? Status::infeasible : Status::solved;
}

}  // namespace csp::detail
