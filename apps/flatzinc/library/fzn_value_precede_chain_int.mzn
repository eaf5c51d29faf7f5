include "ferz.mzn";

predicate fzn_value_precede_chain_int(array[int] of int: order, array[int] of var int: xs) =
  ferz_value_precedence(order, xs);
