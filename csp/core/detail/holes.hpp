#pragma once

#include <cstdint>
#include <vector>

#include "csp/base/variable.hpp"

namespace csp::detail {

/// The values missing from the inside of a wide domain. Single holes come and go, in a bit set
/// that keeps only the words that have held one. *Gaps* are whole ranges of holes, and stay.
class Holes {
 public:
  [[nodiscard]] bool contains(Value value) const;

  /// Returns false if the hole was there already.
  bool insert(Value value);
  void erase(Value value);

  /// The ranges ascend and do not touch. Single holes in them can no longer be erased.
  void add_gaps(std::vector<Interval> ranges);
  [[nodiscard]] bool in_gap(Value value) const { return gap_around(value) != nullptr; }
  [[nodiscard]] bool has_gaps() const { return !gaps_.empty(); }
  /// The single holes among the 64 values from `low` on. Value v is bit v mod 64.
  [[nodiscard]] std::uint64_t bits_from(Value low) const;
  /// The value itself, or the first after the gap that holds it.
  [[nodiscard]] Value skip_gap(Value value) const;

  /// The number of holes from `low` to `high`.
  [[nodiscard]] std::uint64_t count(Value low, Value high) const;

  /// The nearest value, starting at `value` itself, that is not a hole.
  [[nodiscard]] Value skip_up(Value value) const;
  [[nodiscard]] Value skip_down(Value value) const;

  /// The value that is `steps` values above `start`, when holes do not count. `start` is no hole.
  [[nodiscard]] Value advance(Value start, std::uint64_t steps) const;

 private:
  struct Word {
    Value index;
    std::uint64_t bits;
  };

  struct Gap {
    Interval values;
    /// The sizes of the gaps before it, added up.
    std::uint64_t before;
  };

  /// The position of the first word whose index is at least `index`.
  [[nodiscard]] std::size_t position(Value index) const;
  [[nodiscard]] std::uint64_t bits_around(Value value) const;
  [[nodiscard]] std::uint64_t count_single(Value low, Value high) const;

  /// The first gap that does not end below `value`.
  [[nodiscard]] std::vector<Gap>::const_iterator gap_from(Value value) const;
  [[nodiscard]] const Gap* gap_around(Value value) const {
    if (gaps_.empty()) return nullptr;
    const auto gap = gap_from(value);
    return gap != gaps_.end() && gap->values.min <= value ? &*gap : nullptr;
  }
  /// How many values below `value` lie in gaps.
  [[nodiscard]] std::uint64_t in_gaps_below(Value value) const;

  /// No bit is set for a value in a gap.
  std::vector<Word> words_;
  /// They ascend and do not touch.
  std::vector<Gap> gaps_;
};

}  // namespace csp::detail
