#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "apps/ferz/progress.hpp"
#include "csp/base/value.hpp"

namespace ferz::cli {

/// The distance between a solution and a bound, as a share of the one that is farther from 0.
inline std::string gap_text(csp::Value best, csp::Value bound) {
  const auto a = static_cast<double>(best);
  const auto b = static_cast<double>(bound);
  return fmt::format("gap {:.1f}%",
                     100 * std::abs(a - b) / std::max({std::abs(a), std::abs(b), 1.0}));
}

/// Keeps the best solution, the bound and the gap on a progress line. It takes one thread at a
/// time.
class Standing {
 public:
  using Label = std::function<std::string(csp::Value)>;

  /// `noun` stands before the best value, and `label` spells both values.
  Standing(
      Progress& progress, const char* noun,
      Label label = [](csp::Value value) { return std::to_string(value); })
      : progress_(progress), noun_(noun), label_(std::move(label)) {}

  void set_best(csp::Value best) {
    best_ = best;
    show();
  }

  void set_bound(csp::Value bound) {
    bound_ = bound;
    show();
  }

 private:
  void show() const {
    std::string note = best_ ? fmt::format("{} {}", noun_, label_(*best_)) : "no solution yet";
    if (bound_) note += ", bound " + label_(*bound_);
    if (best_ && bound_) note += ", " + gap_text(*best_, *bound_);
    progress_.set_note(std::move(note));
  }

  Progress& progress_;
  const char* noun_;
  Label label_;
  std::optional<csp::Value> best_;
  std::optional<csp::Value> bound_;
};

}  // namespace ferz::cli
