#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "csp/csp.hpp"

namespace support {

/// What a propagator promises at its fixpoint, besides never losing a solution.
enum class Claim : std::uint8_t { sound, bounds, domain };

/// Makes a constraint over some of the variables.
using MakeConstraint = std::function<csp::ConstraintPtr(std::span<const csp::Var>, csp::Random&)>;

/// The variables of a trial. Each starts at most two above `least`, and has up to `values` values.
struct Scope {
  int variables = 4;
  csp::Value least = -1;
  std::uint64_t values = 5;
  std::uint64_t trials = 150;
};

/// Tests a constraint's propagators against its predicate, on seeded random domains and dives:
/// no solution is lost, no other assignment passes, the claim holds, every explanation was true and
/// forces its change, and the parts say the same as the whole.
void check_propagator(const MakeConstraint& make, csp::Consistency consistency, Claim claim,
                      const Scope& scope = {});

}  // namespace support
