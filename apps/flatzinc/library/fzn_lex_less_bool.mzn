include "ferz.mzn";

predicate fzn_lex_less_bool(array[int] of var bool: x, array[int] of var bool: y) =
  ferz_lex_less([bool2int(b) | b in x], [bool2int(b) | b in y]);
