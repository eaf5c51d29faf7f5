include "ferz.mzn";

predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) =
  forall(t in d)(t >= 0) /\ ferz_disjunctive(s, d) /\
  if length(s) <= 60 then ferz_ordered_pairs(s, d, false) else true endif;
