#pragma once

#include <cstdint>
#include <vector>

#include "csp/base/variable.hpp"

namespace csp::detail {

/// The values missing from the inside of a wide domain: a bit set that keeps only the words that
/// have held a hole.
class Holes {
 public:
  [[nodiscard]] bool contains(Value value) const;

  /// Returns false if the hole was there already.
  bool insert(Value value);
  void erase(Value value);

  /// The number of holes from `low` to `high`.
  [[nodiscard]] std::uint64_t count(Value low, Value high) const;

  /// The nearest value, starting at `value` itself, that is not a hole.
  [[nodiscard]] Value skip_up(Value value) const;
  [[nodiscard]] Value skip_down(Value value) const;

 private:
  struct Word {
    Value index;
    std::uint64_t bits;
  };

  /// The position of the first word whose index is at least `index`.
  [[nodiscard]] std::size_t position(Value index) const;
  [[nodiscard]] std::uint64_t bits_around(Value value) const;

  std::vector<Word> words_;
};

}  // namespace csp::detail
