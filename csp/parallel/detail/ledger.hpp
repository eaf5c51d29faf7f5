#pragma once

#include <cstdint>
#include <vector>

#include "csp/parallel/detail/count_job.hpp"
#include "csp/parallel/detail/unit_set.hpp"
#include "csp/parallel/long_count.hpp"

namespace csp::detail {

/// A long count is a row of jobs, its *stages*. It equals the product of the first `factors` of
/// them plus the sum of the others, divided by `divisor` and times `multiplier`.
struct Formula {
  static constexpr std::uint64_t max_stages = 1 << 14;

  /// Digests of what is counted, and of how it falls into stages.
  std::uint64_t model = 0;
  std::uint64_t layout = 0;
  std::uint64_t factors = 0;
  std::uint64_t addends = 0;
  std::uint64_t divisor = 1;
  Count multiplier = 1;

  [[nodiscard]] std::uint64_t stages() const { return factors + addends; }
  /// A stage without a sum counts as 0.
  [[nodiscard]] Count evaluate(std::vector<Count> sums) const;
  bool operator==(const Formula&) const = default;
};

/// What one part of a long count has done so far: all that a checkpoint holds.
struct Ledger {
  struct Stage {
    /// A digest of the job's recipe and description.
    std::uint64_t cut = 0;
    /// Of all parts together.
    std::uint64_t units = 0;
    /// Dropped once the stage is finished.
    Recipe recipe;
    /// Number i stands for the part's unit i, which is unit `i * part.of + part.number - 1`.
    UnitSet done;
    Count sum;
  };

  Formula formula;
  Part part;
  /// Those that have begun. Only the last can be unfinished.
  std::vector<Stage> stages;

  /// How many of the stage's units are this part's.
  [[nodiscard]] std::uint64_t share(const Stage& stage) const {
    return stage.units < part.number ? 0 : (stage.units - part.number) / part.of + 1;
  }
  [[nodiscard]] bool finished(const Stage& stage) const {
    return stage.done.size() == share(stage);
  }
  [[nodiscard]] bool finished() const;
  /// The count if this is the only part and it is finished, and else a lower bound.
  [[nodiscard]] Count total() const;
};

/// What `Stage::cut` holds.
std::uint64_t cut_digest(const CountJob& job);

}  // namespace csp::detail
