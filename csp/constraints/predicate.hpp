#pragma once

#include <functional>
#include <span>
#include <vector>

#include "csp/core/constraint.hpp"

namespace csp {

/// Any rule over a few variables, as a function of their values in the order given. Threads call
/// the function at the same time.
///
/// By default it prunes the last variable that is not fixed; asked for more, it is domain
/// consistent. Either way it waits until at most 16,384 tuples are left to try.
ConstraintPtr predicate(std::vector<Var> vars, std::function<bool(std::span<const Value>)> rule);

}  // namespace csp
