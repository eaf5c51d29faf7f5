include "ferz.mzn";

predicate fzn_cumulative_opt(array[int] of var opt int: start, array[int] of var int: duration,
                             array[int] of var int: resource, var int: capacity) =
  ferz_cumulative_optional([deopt(s) | s in start], duration, resource, capacity,
                           [occurs(s) | s in start]);
