include "ferz.mzn";

% On a capacity of 1, a demand of 0 or 1 is the usual way to write an optional task.
predicate fzn_cumulative(array[int] of var int: start, array[int] of var int: duration,
                         array[int] of var int: resource, var int: capacity) =
  if lb(capacity) = 1 /\ ub(capacity) = 1 /\ forall(r in resource)(ub(r) <= 1)
  then ferz_disjunctive_optional(start, duration, [r >= 1 | r in resource])
  else ferz_cumulative(start, duration, resource, capacity) endif;
