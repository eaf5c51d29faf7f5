include "ferz.mzn";

predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0
  else ferz_table([bool2int(b) | b in x], [bool2int(b) | b in t]) endif;
