#pragma once

#include <cstdint>
#include <optional>

#include "csp/core/observer.hpp"
#include "csp/search/interchange.hpp"
#include "csp/search/strategy.hpp"

namespace csp::detail {

/// The parts that one search is put together from.
struct Setup {
  Strategy strategy;
  VarOrder var_order;
  ValueOrder value_order;
  std::uint64_t seed = 0;
  /// Only for `solve`, with two-way branching.
  bool restarts = false;
  /// After a restart, every other run takes its values in this order.
  std::optional<ValueOrder> restart_value_order;
  Interchange interchange;
  /// Whether one tree must hold all variables, as a textbook or an observer expects. Otherwise
  /// components are searched apart and a count is cut into units.
  bool one_tree = false;
  std::optional<std::uint64_t> node_limit;
  Observer* observer = nullptr;
};

}  // namespace csp::detail
