#pragma once

#include <cstdint>

namespace csp::detail {

/// Says when to start again: after 1, 1, 2, 1, 1, 2, 4, ... times `unit` failures (Luby, Sinclair
/// and Zuckerman, 1993). The runs grow without bound, so the search stays complete.
class Restarts {
 public:
  explicit Restarts(std::uint64_t unit) : unit_(unit), due_(unit) {}

  [[nodiscard]] bool due(std::uint64_t failures) const { return failures >= due_; }
  [[nodiscard]] std::uint64_t count() const { return count_; }

  void restart(std::uint64_t failures) {
    next_length();
    due_ = failures + unit_ * length_;
  }

  /// The length of the next run.
  std::uint64_t next_length() {
    const auto failures = unit_ * length_;
    ++count_;
    // Knuth's "reluctant doubling" yields the sequence.
    if ((round_ & (~round_ + 1)) == length_) {
      ++round_;
      length_ = 1;
    } else {
      length_ *= 2;
    }
    return failures;
  }

 private:
  std::uint64_t unit_;
  std::uint64_t due_;
  std::uint64_t round_ = 1;
  std::uint64_t length_ = 1;
  std::uint64_t count_ = 0;
};

}  // namespace csp::detail
