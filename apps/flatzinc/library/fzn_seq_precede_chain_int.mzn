include "ferz.mzn";

predicate fzn_seq_precede_chain_int(array[int] of var int: xs) =
  forall(x in xs)(x <= length(xs)) /\
  if length(xs) = 0 then true
  else ferz_value_precedence([v | v in 1..min(length(xs), ub_array(xs))], xs) endif;
