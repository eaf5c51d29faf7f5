#pragma once

#include <span>
#include <utility>
#include <vector>

#include "csp/base/detail/var_registry.hpp"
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
    registry_.require(term.var());
    return values_[term.var().index()] + term.offset();
  }

  /// The same for any expression. Throws Error if it is undefined.
  template <detail::NoTerm Expression>
  [[nodiscard]] auto value(const Expression& expression) const
      -> decltype(value_in(*this, expression)) {
    return value_in(*this, expression);
  }

  /// The values of any range of variables, terms or expressions, in its order.
  template <typename Terms>
  [[nodiscard]] std::vector<Value> values(Terms&& terms) const {
    std::vector<Value> result;
    for (const auto& term : std::forward<Terms>(terms)) result.push_back(value(term));
    return result;
  }

  /// The values of all variables, in order of creation.
  [[nodiscard]] std::span<const Value> values() const { return values_; }

 private:
  friend struct detail::SolutionAccess;
  explicit Solution(detail::VarRegistry registry) : registry_(std::move(registry)) {}

  detail::VarRegistry registry_;
  std::vector<Value> values_;
};

}  // namespace csp
