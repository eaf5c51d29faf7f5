#pragma once

#include <algorithm>
#include <vector>

#include "csp/model/model.hpp"

namespace csp::detail {

/// The part of a declaration of interchangeable values that the model's structure bears out.
///
/// Values that no decision in force mentions are alike, so the search tries only the least of
/// them, and a refutation of that one refutes them all (Van Hentenryck et al., 2003).
struct Interchange {
  /// By variable index. Empty when nothing is interchangeable.
  std::vector<bool> members;
  /// Ascending.
  std::vector<Value> values;
  /// A common ceiling on the members makes lower values better than higher ones. The same rule
  /// then keeps a solution and an optimum, but says nothing about the count.
  bool under_ceiling = false;

  /// Where a member's value stands in `values`, or -1.
  [[nodiscard]] std::ptrdiff_t position(Var var, Value value) const {
    if (members.empty() || !members[var.index()]) return -1;
    const auto found = std::lower_bound(values.begin(), values.end(), value);
    return found != values.end() && *found == value ? found - values.begin() : -1;
  }
};

Interchange verify_interchange(const Model& model);

}  // namespace csp::detail
