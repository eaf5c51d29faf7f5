#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "csp/base/random.hpp"
#include "csp/local/detail/violation_state.hpp"

namespace csp::detail::violation {

/// Proposes jumps that bring a violated row nearer to holding. What it wants of a defined variable
/// it asks of the row that defines it, and so on down to variables that can jump.
///
/// In each function, `share` is about how many jumps it may add.
class JumpFinder {
 public:
  JumpFinder(State& state, Random& random);

  /// A random sample. It lasts until the next call.
  std::span<const Jump> for_row(std::uint32_t row, std::uint32_t share);

  /// For a compound move: the variable, which is about to jump, gets no more jumps. Others are
  /// offered the value that it leaves, which makes swaps.
  void freeze(std::uint32_t var);
  void thaw();

 private:
  void satisfy(std::uint32_t row, std::uint32_t share);
  void falsify(std::uint32_t row, std::uint32_t share);
  /// The sum should change by so much.
  void shift(std::uint32_t row, Wide change, std::uint32_t share);
  void shift(const Summand& summand, Wide change, bool exactly, std::uint32_t share);
  /// The function should give this result.
  void aim(const Row& row, Wide result, std::uint32_t share);
  void aim_index(std::span<const Slot> slots, Wide result, std::uint32_t share);
  void part(std::span<const Slot> first, std::span<const Slot> second, std::uint32_t share);
  void unload(const Row& cumulative, std::uint32_t share);

  void make(const Atom& atom, std::uint32_t share);
  void move(Slot slot, Wide target, std::uint32_t share);
  /// Any other values.
  void vary(std::uint32_t var, std::uint32_t share);
  void vary_some(std::span<const Slot> slots, std::uint32_t share);

  /// The value, or if that lies in a gap of the domain, the next one on the way from `now`.
  [[nodiscard]] Value past_gap(std::uint32_t var, Value value, Value now) const;
  [[nodiscard]] bool can_move(std::uint32_t var) const {
    return !frozen_[var] && !net_.is_fixed(var);
  }
  /// Calls `take` with numbers below `size` in random order, until it has taken `most`.
  template <typename Take>
  void sample(std::size_t size, std::uint32_t most, const Take& take);

  State& state_;
  const Network& net_;
  Random& random_;
  /// For each variable, the values that a `within` leaves it, in ascending order. Most have none.
  ByVariable<Interval> ranges_;
  std::vector<Jump> jumps_;
  std::vector<bool> frozen_;
  std::vector<Jump> left_;
  /// A stack of the summands that the open calls of `shift` have chosen.
  std::vector<const Summand*> chosen_;
  /// How many more definitions this sample may go through.
  std::uint32_t descents_ = 0;
};

}  // namespace csp::detail::violation
