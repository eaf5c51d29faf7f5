#pragma once

#include <span>
#include <utility>
#include <vector>

#include "csp/base/detail/roster.hpp"
#include "csp/base/variable.hpp"

namespace csp {

namespace detail {
struct SolutionAccess;
}

/// A value for every variable of a model.
class Solution {
 public:
  /// Throws Error for a variable of another model.
  [[nodiscard]] Value value(Term term) const {
    roster_.require(term.var());
    return values_[term.var().index()] + term.offset();
  }

  /// The values of any range of variables or terms, in its order.
  template <typename Terms>
  [[nodiscard]] std::vector<Value> values(Terms&& terms) const {
    std::vector<Value> result;
    for (const Term term : std::forward<Terms>(terms)) result.push_back(value(term));
    return result;
  }

  /// The values of all variables, in order of creation.
  [[nodiscard]] std::span<const Value> values() const { return values_; }

 private:
  friend struct detail::SolutionAccess;
  explicit Solution(detail::Roster roster) : roster_(std::move(roster)) {}

  detail::Roster roster_;
  std::vector<Value> values_;
};

}  // namespace csp
