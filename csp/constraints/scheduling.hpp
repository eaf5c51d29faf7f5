#pragma once

#include <optional>
#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

/// It runs from `start` up to, but not including, `start + duration`. With a duration of 0 or less
/// it is in nobody's way.
///
/// Only `cumulative` reads the demand, and there a demand of 0 or less takes nothing. To
/// `disjunctive` a task with a demand of 0 is a task like any other; to leave one out, make it
/// optional.
struct Task {
  Term start;
  Operand duration;
  Operand demand = 1;
};

/// A task that takes place only if `present` holds. If it does not, its start and duration are
/// free, so they may be shared with other tasks. Without an atom it always takes place.
struct OptionalTask {
  Term start;
  Operand duration;
  std::optional<Atom> present;
  Operand demand = 1;
};

/// No two tasks overlap. It moves starts by overloads, detectable precedences and edge finding, and
/// leaves out an optional task for which those find no room.
ConstraintPtr disjunctive(std::vector<Task> tasks);
ConstraintPtr disjunctive_optional(std::vector<OptionalTask> tasks);

/// At no time do the running tasks demand more than `capacity`, which is not negative. It moves
/// starts out of the times where other tasks are sure to run, and out of windows that lack the
/// energy for them.
ConstraintPtr cumulative(std::vector<Task> tasks, Operand capacity);
ConstraintPtr cumulative_optional(std::vector<OptionalTask> tasks, Operand capacity);

/// If the task takes place, so does just one of the options, with its start and duration. If it
/// does not, none does.
ConstraintPtr alternative(const OptionalTask& task, const std::vector<OptionalTask>& options);

}  // namespace csp
