#pragma once

#include "csp/constraints/terms.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

// Each says that its last argument is the result. None wraps, and a pair for which the result is
// not defined is no solution. All reason on bounds.

ConstraintPtr product(Operand x, Operand y, Operand result);
/// Rounds towards zero, as C++ does.
ConstraintPtr quotient(Operand x, Operand y, Operand result);
/// Has the sign of `x`, as `%` in C++ has.
ConstraintPtr modulo(Operand x, Operand y, Operand result);
/// 0^0 is 1. For a negative exponent it is the quotient of 1 and `base^-exponent`.
ConstraintPtr power(Operand base, Operand exponent, Operand result);
ConstraintPtr absolute(Term x, Operand result);

/// Bounds consistent. An empty list has no solution.
ConstraintPtr maximum(Terms terms, Term result);
ConstraintPtr minimum(Terms terms, Term result);

}  // namespace csp
