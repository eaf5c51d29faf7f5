include "ferz.mzn";

predicate fzn_disjunctive_strict_opt(array[int] of var opt int: start,
                                     array[int] of var int: duration) =
  ferz_disjunctive_optional([deopt(s) | s in start], duration, [occurs(s) | s in start]) /\
  forall(i, j in index_set(start) where i < j /\ min(lb(duration[i]), lb(duration[j])) <= 0)(
    absent(start[i]) \/ absent(start[j]) \/ deopt(start[i]) + duration[i] <= deopt(start[j]) \/
    deopt(start[j]) + duration[j] <= deopt(start[i]));
