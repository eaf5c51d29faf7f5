include "ferz.mzn";

predicate fzn_subcircuit(array[int] of var int: x) =
  ferz_subcircuit(x, ferz_first(x));
