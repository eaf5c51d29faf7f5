#pragma once

#include <span>
#include <utility>
#include <vector>

#include "csp/relaxation/detail/linear_program.hpp"

namespace csp::detail {

/// What an inequality says at one node.
struct Consequences {
  /// A bound of a column that is tighter than at the root, and how much of the room it has taken.
  struct Premise {
    Atom atom;
    std::uint32_t column;
    Wide worth;
  };

  /// A new bound of a column or, without an atom, a failure. It would follow even with `surplus`
  /// more room, and each step that it is weaker adds `step` to that.
  struct Conclusion {
    std::optional<Atom> atom;
    std::uint32_t column;
    Wide surplus;
    Wide step;
  };

  /// Those that are worth least come first.
  std::vector<Premise> premises;
  std::vector<Conclusion> conclusions;

  /// Leaves out the premises that the surplus pays for.
  void explain(const Conclusion& conclusion, Value slack, std::vector<Atom>& causes) const;
};

/// A sum of multiples of rows, in exact integers. Any multipliers give a true inequality, so
/// rounding in the simplex can make it weak, but never wrong (after Neumaier and Shcherbina, 2004).
class Inequality {
 public:
  /// The number of a row, and what to multiply it by.
  using Multiple = std::pair<std::uint32_t, double>;

  Inequality() = default;
  /// A multiplier of the wrong sign counts as 0.
  Inequality(const LinearProgram& program, std::span<const Multiple> multiples);

  /// What the least values of the terms leave of the bound. If it is negative, that is a failure.
  /// `ranges` are those of all columns.
  [[nodiscard]] Wide room(std::span<const Interval> ranges) const;

  [[nodiscard]] Consequences apply(std::span<const Column> columns,
                                   std::span<const Interval> ranges, const Store& store) const;

 private:
  struct Scaled {
    std::uint32_t column;
    Wide factor;
  };

  std::vector<Scaled> terms_;
  Wide bound_ = 0;
};

}  // namespace csp::detail
