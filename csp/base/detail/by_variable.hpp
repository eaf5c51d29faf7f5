#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace csp::detail {

/// A list for each variable, all in one array.
template <typename Item>
class ByVariable {
 public:
  using Entries = std::vector<std::pair<std::uint32_t, Item>>;

  ByVariable() = default;

  /// The items of one variable keep their order.
  ByVariable(std::size_t variables, const Entries& entries)
      : starts_(variables + 1), items_(entries.size()) {
    for (const auto& entry : entries) ++starts_[entry.first];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      items_[--starts_[entry->first]] = entry->second;
    }
  }

  [[nodiscard]] std::span<const Item> operator[](std::uint32_t var) const {
    return {items_.data() + starts_[var], items_.data() + starts_[var + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace csp::detail
