include "ferz.mzn";

predicate fzn_circuit(array[int] of var int: x) =
  length(x) != 1 /\ ferz_circuit(x, ferz_first(x));
