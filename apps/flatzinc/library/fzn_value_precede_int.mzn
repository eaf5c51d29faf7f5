include "ferz.mzn";

predicate fzn_value_precede_int(int: before, int: after, array[int] of var int: xs) =
  ferz_value_precedence([before, after], xs);
