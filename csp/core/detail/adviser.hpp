#pragma once

#include <optional>
#include "csp/core/evaluator.hpp"

namespace csp::detail {

/// A variable that must follow another from row to row of the model's grid.
struct Tie {
  std::uint32_t leader = 0;
  std::uint32_t follower = 0;
  /// For each row of the leader, the follower's row, or -1 if it has none.
  std::span<const std::int32_t> rows;
};

/// An evaluator of the library's own, which also helps the drivers to aim their moves. The default
/// of each call gives no advice.
class Adviser : public Evaluator {
 public:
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

}  // namespace csp::detail
