include "ferz.mzn";

predicate fzn_bin_packing(int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(bin) = 0 then true
  else
    let { set of int: Bin = lb_array(bin)..ub_array(bin) } in
    ferz_pack_within(array1d(Bin, [capacity | b in Bin]), bin, weight)
  endif;
