#pragma once

#include <span>
#include <utility>
#include <vector>

#include "csp/core/past.hpp"
#include "csp/relaxation/detail/linear_program.hpp"

namespace csp::detail {

/// A sum of multiples of rows, in exact integers. Any multipliers give a true inequality, so rounding
/// in the simplex can make it weak, but never wrong (after Neumaier and Shcherbina, 2004).
class Inequality {
 public:
  /// The number of a row, and what to multiply it by.
  using Multiple = std::pair<std::uint32_t, double>;

  Inequality() = default;
  /// A multiplier of the wrong sign counts as 0.
  Inequality(const LinearProgram& program, std::span<const Multiple> multiples);

  [[nodiscard]] std::size_t size() const { return terms_.size(); }

  /// What the least values of the terms leave of the bound. If it is negative, that is a failure.
  [[nodiscard]] Wide room(std::span<const Column> columns, const Store& store) const;

  /// The bound that so much room puts on a term, unless it has that already.
  [[nodiscard]] std::optional<Atom> confine(std::span<const Column> columns, const Store& store,
                                            std::size_t term, Wide room) const;

  /// The causes of the bound on a term, or without an atom, of the failure.
  void explain(std::span<const Column> columns, const Change& change, std::size_t term,
               const Past& past, std::vector<Atom>& causes) const;

 private:
  struct Scaled {
    std::uint32_t column;
    Wide factor;
  };

  /// The smallest factors come first, since explanations leave those out first.
  std::vector<Scaled> terms_;
  Wide bound_ = 0;
};

}  // namespace csp::detail
