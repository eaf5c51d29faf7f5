#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "csp/base/budget.hpp"
#include "csp/model/model.hpp"

namespace csp::detail::violation {

inline constexpr std::uint32_t nobody = UINT32_MAX;

/// The domain may be empty.
inline Value nearest_in(Interval domain, Wide value) {
  return static_cast<Value>(std::max<Wide>(std::min<Wide>(value, domain.max), domain.min));
}

/// A multiple of a variable, or of the truth of `var == value` or `var >= value`.
struct Summand {
  enum class Of : std::uint8_t { variable, equal, at_least };

  Value factor;
  Value value;
  std::uint32_t var;
  Of of;

  [[nodiscard]] Value at(Value x) const {
    if (of == Of::variable) return x;
    return (of == Of::equal ? x == value : x >= value) ? 1 : 0;
  }
};

/// A variable plus a number. A plain number has a variable that is always 0.
struct Slot {
  std::uint32_t var;
  Value offset;
};

enum class Kind : std::uint8_t {
  // These compare a sum with 0.
  at_most,
  equal,
  not_equal,
  odd,
  // In these the last slot is a function of the others. An element's index comes before it.
  element,
  maximum,
  minimum,
  product,
  quotient,
  modulo,
  absolute,
  /// A term, and the two ends of each range.
  within,
  /// The `width` terms, and then the tuples.
  table,
  /// The successors, of which one cycle takes in all, or all that are not their own.
  circuit,
  subcircuit,
  /// Two boxes do not overlap. For each axis: the start and length of one, and of the other.
  apart,
  /// The start, duration, demand and presence of each task, and then the capacity.
  cumulative,
  /// Only its definition is known.
  opaque,
};

/// A constraint, or a piece of one, with a violation and a weight of its own.
struct Row {
  enum class Guard : std::uint8_t { none, implies, iff };

  Kind kind = Kind::opaque;
  Guard guard = Guard::none;
  /// The variable that it defines, which no move sets: it follows the row's other variables.
  std::uint32_t output = nobody;
  /// Where its summands or slots lie.
  std::uint32_t first = 0;
  std::uint32_t size = 0;
  std::uint32_t width = 0;
  /// Of the output of an equation: 1 or -1.
  std::int32_t output_factor = 0;
  Atom condition;
  ConstraintPtr definition;
  Wide constant = 0;

  [[nodiscard]] bool is_sum() const { return kind <= Kind::odd; }
  [[nodiscard]] bool is_function() const { return !is_sum() && kind <= Kind::absolute; }
};

/// A model as rows. Its variables come first, and then a few that only the rows know.
struct Network {
  /// Nothing if the model is too large, or the budget stops.
  static std::optional<Network> lower(const Model& model, const Budget& budget);

  /// Narrowed by the atoms that the model states. If one is empty, there are no rows.
  std::vector<Interval> domains;
  /// A row that defines a variable comes before the others that read it. If there is an objective,
  /// the last row bounds it.
  std::vector<Row> rows;
  std::vector<Summand> summands;
  std::vector<Slot> slots;
  /// The row that defines each variable, or `nobody`.
  std::vector<std::uint32_t> definers;

  [[nodiscard]] std::span<const Summand> summands_of(const Row& row) const {
    return {summands.data() + row.first, row.size};
  }
  [[nodiscard]] std::span<const Slot> slots_of(const Row& row) const {
    return {slots.data() + row.first, row.size};
  }
  [[nodiscard]] bool is_fixed(std::uint32_t var) const {
    return domains[var].min == domains[var].max;
  }
  [[nodiscard]] std::size_t size() const {
    return domains.size() + rows.size() + summands.size() + slots.size();
  }
};

/// Chooses the variables that rows define, without a cycle, and puts the rows in order.
void define_variables(Network& network, std::uint32_t objective);

/// For each row, about how much one move changes its violation.
std::vector<double> typical_changes(const Network& network);

}  // namespace csp::detail::violation
