#pragma once

#include <cstdint>
#include <iterator>
#include <map>

namespace csp::detail {

/// A set of numbers that mostly come in runs.
class UnitSet {
 public:
  /// Adds the numbers from `first` to `end - 1`, none of which may be in the set.
  void add(std::uint64_t first, std::uint64_t end) {
    size_ += end - first;
    if (const auto after = runs_.extract(end)) end = after.mapped();
    const auto next = runs_.lower_bound(first);
    if (next != runs_.begin() && std::prev(next)->second == first) {
      std::prev(next)->second = end;
    } else {
      runs_.emplace(first, end);
    }
  }

  /// The least number from `from` on that is not in the set.
  [[nodiscard]] std::uint64_t first_missing(std::uint64_t from) const {
    const auto next = runs_.upper_bound(from);
    return next == runs_.begin() || std::prev(next)->second < from ? from : std::prev(next)->second;
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// From the first number of each run to its end. No two runs touch.
  [[nodiscard]] const std::map<std::uint64_t, std::uint64_t>& runs() const { return runs_; }

 private:
  std::map<std::uint64_t, std::uint64_t> runs_;
  std::uint64_t size_ = 0;
};

}  // namespace csp::detail
