#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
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

/// A variable that must follow another from row to row of the model's grid.
struct Tie {
  std::uint32_t leader = 0;
  std::uint32_t follower = 0;
  /// For each row of the leader, the follower's row, or -1 if it has none.
  std::span<const std::int32_t> rows;
};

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

  // The rest are for constraints, and only make the search better aimed or faster.

  /// Appends the variables that have a part in a violation, and returns true. The default blames
  /// all of the constraint's.
  virtual bool culprits(std::vector<std::uint32_t>& /*out*/) { return false; }

  /// Adds to `deltas[i]` the delta of moving the variable to `first + i`, and returns true.
  virtual bool add_deltas(std::uint32_t /*var*/, Value /*first*/,
                          std::span<std::int32_t> /*deltas*/) {
    return false;
  }

  /// Appends variables that are in the way of the shift, so that they can be moved along with it.
  /// It may return false at once, if there are more than `most`.
  virtual bool blockers(const Shift& /*shift*/, std::size_t /*most*/,
                        std::vector<std::uint32_t>& /*out*/) {
    return true;
  }

  // These serve the search for a first solution on a grid.

  /// Adds to `deltas[row]` the least delta of moving the variable to a cell of that row, or a guess
  /// at it, and returns true.
  virtual bool add_row_deltas(std::uint32_t /*var*/, std::span<float> /*deltas*/) { return false; }

  /// How much more the shift adds than it would if it found a free column in the same row. By
  /// default the search compares the deltas of all columns.
  virtual std::optional<Cost> column_price(const Shift& /*shift*/) { return std::nullopt; }

  /// Appends the ties that the constraint makes. Their rows must outlive the evaluator.
  virtual void ties(std::vector<Tie>& /*out*/) const {}

  /// Makes each present violation weigh more, until `reset`. Returns what that adds to the total.
  virtual Cost stress() { return 0; }
  /// Takes back a part of all that `stress` added. Returns what that adds to the total.
  virtual Cost relax() { return 0; }
};

using EvaluatorPtr = std::unique_ptr<Evaluator>;

}  // namespace csp
