#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "csp/base/result.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// Hears of each better solution, with the best bound proven so far.
using Improved = std::function<void(const Solution&, Value bound)>;

/// What the searches of one `solve` have found and proven. Threads share it.
class Incumbent {
 public:
  /// With `first_only`, any solution settles the matter.
  Incumbent(const Model& model, bool first_only, Improved improved)
      : model_(model), first_only_(first_only), improved_(std::move(improved)) {}

  /// Keeps the solution if it is the first, or better.
  void offer(std::span<const Value> values);
  /// Every solution better than the best has its objective in `range`.
  void confine(Interval range);
  /// There is no other or better solution. If there is none at all, `conflict` is to blame.
  void close(std::vector<Atom> conflict);

  [[nodiscard]] bool settled() const;

  /// If the best solution is newer than `version`, updates that and `values`, and returns what a
  /// better one must satisfy.
  std::optional<Atom> news(std::uint64_t& version, std::vector<Value>& values) const;

  [[nodiscard]] SolveResult result(const Stats& stats) const;

 private:
  /// The objective, negated if it is maximised.
  [[nodiscard]] Value cost() const;
  [[nodiscard]] Value bound() const;
  [[nodiscard]] Value sign() const { return model_.objective()->maximise ? -1 : 1; }

  const Model& model_;
  bool first_only_;
  Improved improved_;
  mutable std::mutex mutex_;
  std::optional<Solution> best_;
  std::uint64_t version_ = 0;
  Value least_cost_ = INT64_MIN;
  bool closed_ = false;
  std::vector<Atom> conflict_;
};

}  // namespace csp::detail
