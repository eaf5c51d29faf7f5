#pragma once

#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

/// It runs from `start` up to, but not including, `start + duration`. With a duration or a demand
/// of 0 or less, it takes nothing and is in nobody's way.
struct Task {
  Term start;
  Operand duration;
  Operand demand = 1;
};

/// No two tasks overlap. Demands play no part. It moves starts by overloads, detectable
/// precedences and edge finding.
ConstraintPtr disjunctive(std::vector<Task> tasks);

/// At no time do the running tasks demand more than `capacity`, which is not negative. It moves
/// starts out of the times where other tasks are sure to run.
ConstraintPtr cumulative(std::vector<Task> tasks, Operand capacity);

}  // namespace csp
