#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "csp/base/variable.hpp"

namespace csp {

/// A price, or a number of violations.
using Cost = std::int64_t;

/// One variable's part in a move of local search.
struct Shift {
  /// As `Var::index` gives it.
  std::uint32_t var = 0;
  Value from = 0;
  Value to = 0;
};

/// Shifts of different variables, made at once.
using Move = std::span<const Shift>;

/// Keeps up with a cost, or with how badly a constraint is broken, while local search moves. One
/// object serves one thread.
///
/// It is made with a view of the current values of all the model's variables, by index. The search
/// changes those after each `commit`. A move may hold variables that the evaluator does not read.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Forgets all, and returns the total for the current values. It is called first.
  virtual Cost reset() = 0;
  /// What the move would add to the total.
  virtual Cost delta(Move move) = 0;
  /// The move is about to be made.
  virtual void commit(Move /*move*/) {}

  /// For a constraint: appends the variables that have a part in a violation, and returns true.
  /// The default blames all of its variables.
  virtual bool culprits(std::vector<std::uint32_t>& /*out*/) { return false; }
};

using EvaluatorPtr = std::unique_ptr<Evaluator>;

}  // namespace csp
