#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "csp/base/result.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// The best solution of one `solve` so far, and the bound that is proven. All methods and threads
/// share it. To them less is always better: they see *costs*, and users see `base + sign * cost`.
class Incumbent {
 public:
  static constexpr Cost none = INT64_MAX;

  struct Scale {
    Value base = 0;
    Value sign = 1;
    /// No cost is lower.
    Cost least = 0;
  };

  /// Hears of each better solution and the bound, as users see them, from one thread at a time.
  using Improved = std::function<void(const Solution&, Value bound)>;
  /// The same for each better bound. The two never run at once.
  using Bounded = std::function<void(Value bound)>;

  /// With `first_only`, any solution settles the matter.
  Incumbent(const Model& model, Scale scale, bool first_only = false, Improved improved = {},
            Bounded bounded = {});

  /// Keeps the solution if it is better.
  void offer(std::vector<Value> values, Cost cost);
  void offer(std::span<const Value> values, Cost cost) {
    if (cost < cost_) offer(std::vector(values.begin(), values.end()), cost);
  }
  /// No solution costs less than this, other than the best so far.
  void raise_bound(Cost bound);
  /// There is no better solution. If there is none at all, these assumptions are to blame.
  void close(std::vector<Atom> conflict = {});

  /// The cost of a solution with this value of the objective, and the other way round.
  [[nodiscard]] Cost cost_of(Value objective) const {
    return scale_.sign * (objective - scale_.base);
  }
  [[nodiscard]] Value objective_of(Cost cost) const { return scale_.base + scale_.sign * cost; }

  [[nodiscard]] Cost cost() const { return cost_; }
  [[nodiscard]] Cost bound() const { return bound_; }
  [[nodiscard]] bool found() const { return cost_ != none; }
  /// Whether nothing is left to look for.
  [[nodiscard]] bool settled() const { return cost_ <= bound_ || (first_only_ && found()); }

  /// Copies the best solution, and returns its cost.
  Cost best(std::vector<Value>& values) const;

  /// Call it once, when no thread is offering.
  [[nodiscard]] SolveResult result();

 private:
  /// Call it with the mutex held.
  void report_bound();

  const Model& model_;
  Scale scale_;
  bool optimising_;
  bool first_only_;
  Improved improved_;
  Bounded bounded_;
  Cost reported_bound_ = INT64_MIN;
  mutable std::mutex mutex_;
  std::vector<Value> values_;
  std::vector<Atom> conflict_;
  std::atomic<Cost> cost_ = none;
  std::atomic<Cost> bound_;
};

}  // namespace csp::detail
