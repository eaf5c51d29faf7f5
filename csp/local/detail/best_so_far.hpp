#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <utility>

#include "csp/core/evaluator.hpp"

namespace csp::detail {

/// The best solution so far, which all threads and methods of a run share.
class BestSoFar {
 public:
  static constexpr Cost none = INT64_MAX;

  /// `improved` hears of each better solution, from one thread at a time.
  explicit BestSoFar(std::function<void(std::span<const Value>)> improved)
      : improved_(std::move(improved)) {}

  void offer(std::span<const Value> values, Cost cost) {
    const std::scoped_lock lock(mutex_);
    if (cost >= cost_) return;
    values_.assign(values.begin(), values.end());
    cost_ = cost;
    if (improved_) improved_(values_);
  }

  void raise_floor(Cost floor) { floor_ = std::max(floor_.load(), std::min(floor, cost())); }

  [[nodiscard]] Cost cost() const { return cost_; }
  /// Proven: no solution costs less.
  [[nodiscard]] Cost floor() const { return floor_; }
  [[nodiscard]] bool found() const { return cost_ != none; }
  [[nodiscard]] bool optimal() const { return cost_ <= floor_; }
  /// Only while no thread is offering.
  [[nodiscard]] std::span<const Value> values() const { return values_; }

 private:
  std::function<void(std::span<const Value>)> improved_;
  std::mutex mutex_;
  std::vector<Value> values_;
  std::atomic<Cost> cost_ = none;
  std::atomic<Cost> floor_ = 0;
};

}  // namespace csp::detail
