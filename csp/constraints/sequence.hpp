#pragma once

#include <cstdint>
#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

/// A finite automaton, which need not be deterministic. States are numbered from 0.
struct Automaton {
  struct Transition {
    std::uint32_t from;
    Value symbol;
    std::uint32_t to;
  };

  std::uint32_t start = 0;
  std::vector<std::uint32_t> accepting;
  std::vector<Transition> transitions;
};

/// The automaton accepts the terms' values. Domain consistent if no variable comes twice. Throws
/// Error for a state beyond 2^24.
ConstraintPtr regular(Terms terms, Automaton automaton);

// Dictionary order, in which a list comes before its extensions. Domain consistent if no variable
// comes twice.
ConstraintPtr lex_less(Terms left, Terms right);
ConstraintPtr lex_at_most(Terms left, Terms right);

/// Each of the values but the first comes among the terms only after the one before it has come.
/// Other values are free. For two values it is domain consistent, if no variable comes twice.
ConstraintPtr value_precedence(const Numbers& values, const Terms& terms);

// In the rest, values are positions, from 0. For values from 1, pass `x - 1`.

/// `forward[i] = j` exactly if `backward[j] = i`. Each such pair of atoms is kept in step.
ConstraintPtr inverse(Terms forward, Terms backward);

/// Following `next` from any position visits all, and returns. It removes taken values, arcs that
/// would close a short cycle, and fails if a position is cut off.
ConstraintPtr circuit(Terms next);
/// The same, but a position with `next[i] = i` stays out of the cycle, and all may.
ConstraintPtr subcircuit(Terms next);

/// Several routes from one depot. The first positions are customers, one for each demand, and each
/// position after them is the depot as one vehicle leaves it. `next` is a circuit that strings the
/// routes together, and no route's customers demand more than `capacity`. A vehicle that stays at
/// home leads straight to another. Throws Error without a vehicle, for a negative demand or
/// capacity, and if the demands add up to more than 2^60.
ConstraintPtr routes(const Terms& next, const Numbers& demands, detail::Whole capacity);

}  // namespace csp
