#pragma once

#include <memory>
#include <span>
#include <vector>

#include "csp/core/evaluator.hpp"
#include "csp/core/store.hpp"

namespace csp {

/// The greatest weight or price that the library's own cost terms take.
inline constexpr Cost max_weight = 1'000'000'000;

/// A price on the values of some variables. It is immutable, and threads share it.
///
/// Only `variables` and `cost` are required. The rest make it faster.
class CostTerm {
 public:
  virtual ~CostTerm() = default;

  /// A variable may come more than once.
  [[nodiscard]] virtual std::vector<Var> variables() const = 0;

  /// The definition: the price of these values, one for each of `variables()`. It is never
  /// negative, and the terms of a model add up to at most `max_value`.
  [[nodiscard]] virtual Cost cost(std::span<const Value> values) const = 0;

  /// For branch and bound: no values within these domains cost less.
  [[nodiscard]] virtual Cost bound(const Store& /*store*/) const { return 0; }

  /// For local search. It may refer to the term. Without one, `cost` is called for every move.
  [[nodiscard]] virtual EvaluatorPtr evaluator(std::span<const Value> /*values*/) const {
    return nullptr;
  }
};

using CostTermPtr = std::shared_ptr<const CostTerm>;

}  // namespace csp
