#pragma once

#include <cstdint>
#include <optional>

#include "csp/base/atom.hpp"

namespace csp {

/// A note that a propagator attaches to a pruning, and gets back when asked to explain it.
using Hint = std::uint32_t;

/// Why a change was made.
enum class Cause : std::uint8_t {
  decision,     ///< The search chose it.
  refutation,   ///< The search has tried the opposite.
  propagation,  ///< A propagator inferred it.
  premise,      ///< A given, or the demand to beat the best solution so far.
};

/// One narrowing of one domain, or the attempt that failed.
struct Change {
  /// What became true. Absent when a propagator failed without emptying a domain.
  std::optional<Atom> atom;
  Cause cause = Cause::premise;
  Hint hint = 0;
};

/// What a propagator can watch for.
enum class Event : std::uint8_t {
  domain = 1,   ///< Any value went.
  lower = 2,    ///< The least value went.
  upper = 16,   ///< The greatest value went.
  bounds = 18,  ///< Either of those.
  fixed = 4,    ///< One value is left.
  decided = 8,  ///< The search gave the variable a value, even one that was the last left.
};

}  // namespace csp
