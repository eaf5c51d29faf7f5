#pragma once

#include <array>

#include "csp/base/detail/by_variable.hpp"
#include "csp/constraints/detail/grid_index.hpp"
#include "csp/local/detail/landscape.hpp"

namespace csp::detail {

/// Draws moves. One variable gets a new value, and whatever is in its way goes the other way, and
/// so on: with nothing in the way that is a reassignment, with one variable a swap, and with more a
/// Kempe chain.
class MoveMaker {
 public:
  MoveMaker(Landscape& landscape, Random& random);

  /// A move within the domains, or an empty one. A `blind` move leaves what is in its way alone.
  Move draw(bool blind) {
    if (ready_ == 0 && !refill()) return {};
    const auto [var, chain, to] = ahead_[--ready_];
    if (to == values_[var]) return {};
    shifts_[0] = {var, values_[var], to};
    const std::size_t most = chain ? shifts_.size() : 2;
    return {shifts_.data(), blind ? 1 : follow(most)};
  }

 private:
  struct Opening {
    std::uint32_t var;
    bool chain;
    Value to;
  };

  bool refill();
  Value any_value(std::uint32_t var, Value from, std::uint64_t kind);

  /// Where a variable goes that is in the way of `cause`: it swaps with one that wants its very
  /// value, and else keeps its column.
  [[nodiscard]] Value retreat(const Shift& cause, Value from) const {
    if (from == cause.to) return cause.from;
    if (grid_.columns == 1) return from + cause.from - cause.to;
    if (spots_[cause.from].left == 0) return cause.from;
    return from + (Value{spots_[cause.from].row} - spots_[cause.to].row) * grid_.columns;
  }

  /// Completes the move that starts with the first shift. Returns its size, or 0 if it fails.
  std::size_t follow(std::size_t most) {
    std::size_t size = 1;
    marks_[shifts_[0].var] = ++chains_;
    for (std::size_t i = 0; i < size; ++i) {
      if (landscape_.has_ties() && !bring_along(shifts_[i], size, most)) return 0;
      in_the_way_.clear();
      if (!landscape_.violations().blockers(shifts_[i], most - 1, in_the_way_)) return 0;
      for (const std::uint32_t var : in_the_way_) {
        if (std::exchange(marks_[var], chains_) == chains_) continue;
        const Value from = values_[var];
        const Value to = retreat(shifts_[i], from);
        if (size == most || to == from || !landscape_.allowed().contains(var, to)) return 0;
        shifts_[size++] = {var, from, to};
      }
    }
    return size;
  }

  bool bring_along(const Shift& leader, std::size_t& size, std::size_t& most);

  Landscape& landscape_;
  Random& random_;
  const Value* values_;
  std::span<const std::uint32_t> movable_;
  Grid grid_;
  Spots spots_;
  /// On a grid of several columns, the rows in which each variable has a value.
  ByVariable<std::uint32_t> rows_;
  /// First shifts are drawn ahead in batches, where their reads from memory overlap.
  std::array<Opening, 32> ahead_{};
  std::size_t ready_ = 0;
  std::vector<Shift> shifts_;
  /// The number of the last chain that each variable was in.
  std::vector<std::uint64_t> marks_;
  std::uint64_t chains_ = 0;
  std::vector<std::uint32_t> in_the_way_;
};

}  // namespace csp::detail
