#pragma once

#include <array>
#include <cstdint>

#include "csp/core/evaluator.hpp"

namespace csp::detail {

/// How an annealer shares its time among temperatures. They fall by a constant factor from stage to
/// stage, and each cooling teaches the next which stages deserve the time: those where the cost
/// falls while few moves are made, which is where the solution sets.
class Cooling {
 public:
  struct Point {
    std::size_t stage;
    double temperature;
  };

  /// What some steps at one temperature did.
  struct Batch {
    std::uint64_t uphill_tried;
    std::uint64_t uphill_made;
    Cost cost;
  };

  Cooling(double hot, double cold);

  /// `progress` runs from 0 up to, but not including, 1.
  [[nodiscard]] Point at(double progress) const;
  void record(std::size_t stage, const Batch& batch);
  /// Shares out the time anew, from what was recorded since the last call.
  void learn();

 private:
  static constexpr std::size_t stages = 32;

  struct Record {
    double uphill_tried = 0;
    double uphill_made = 0;
    double cost_sum = 0;
    double batches = 0;
  };

  double hot_;
  double cold_;
  /// The progress at which each stage begins, and then 1.
  std::array<double, stages + 1> starts_{};
  std::array<Record, stages> records_{};
};

}  // namespace csp::detail
