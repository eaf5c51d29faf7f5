include "ferz.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: g) =
  ferz_inverse(f, ferz_first(g), g, ferz_first(f));
