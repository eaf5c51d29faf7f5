include "ferz.mzn";

predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                        array[int] of int: low, array[int] of int: high) =
  if exists(i in index_set(cover))(low[i] > high[i]) then false
  else
    ferz_cardinalities(x, cover, [let { var low[i]..high[i]: n } in n | i in index_set(cover)])
  endif;
