include "ferz.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  ferz_disjunctive_optional([deopt(s) | s in start], duration, [occurs(s) | s in start]);
