% The global constraints of Ferz. A `first` is the value that stands for an array's first position.
%
% The files fzn_*.mzn name their parameters as the standard library does, because MiniZinc 2.10
% finds a predicate's reified form by those names.

predicate ferz_table(array[int] of var int: x, array[int] of int: rows);
predicate ferz_regular(array[int] of var int: x, array[int] of int: symbols,
                       array[int] of int: next, int: start, set of int: accepting);
predicate ferz_count(array[int] of var int: x, int: value, var int: total);
predicate ferz_cardinalities(array[int] of var int: x, array[int] of int: values,
                             array[int] of var int: totals);
predicate ferz_lex_less(array[int] of var int: x, array[int] of var int: y);
predicate ferz_lex_at_most(array[int] of var int: x, array[int] of var int: y);
predicate ferz_inverse(array[int] of var int: f, int: f_first,
                       array[int] of var int: g, int: g_first);
predicate ferz_circuit(array[int] of var int: next, int: first);
predicate ferz_subcircuit(array[int] of var int: next, int: first);
predicate ferz_disjunctive(array[int] of var int: starts, array[int] of var int: durations);
predicate ferz_cumulative(array[int] of var int: starts, array[int] of var int: durations,
                          array[int] of var int: demands, var int: capacity);
predicate ferz_disjunctive_optional(array[int] of var int: starts, array[int] of var int: durations,
                                    array[int] of var bool: present);
predicate ferz_cumulative_optional(array[int] of var int: starts, array[int] of var int: durations,
                                   array[int] of var int: demands, var int: capacity,
                                   array[int] of var bool: present);
predicate ferz_bin_packing(array[int] of var int: bins, int: first, array[int] of int: sizes,
                           array[int] of var int: loads);
predicate ferz_no_overlap(array[int] of var int: x, array[int] of var int: y,
                          array[int] of var int: widths, array[int] of var int: heights);
predicate ferz_value_precedence(array[int] of int: values, array[int] of var int: x);
predicate ferz_routes(array[int] of var int: next, int: first, array[int] of int: demands,
                      int: capacity);

function int: ferz_first(array[int] of var int: x) =
  if length(x) = 0 then 1 else min(index_set(x)) endif;

% Learning gains from a Boolean for the order of each pair of tasks, while the pairs are few.
predicate ferz_ordered_pairs(array[int] of var int: s, array[int] of var int: d, bool: strict) =
  forall(i, j in index_set(s) where i < j)(
    if lb(d[i]) > 0 /\ lb(d[j]) > 0 then
      (s[i] + d[i] <= s[j]) xor (s[j] + d[j] <= s[i])
    else
      s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i] \/ (not strict /\ (d[i] = 0 \/ d[j] = 0))
    endif);

% The same for rectangles, with a Boolean for each way to be apart.
predicate ferz_parted_pairs(array[int] of var int: x, array[int] of var int: y,
                            array[int] of var int: dx, array[int] of var int: dy, bool: strict) =
  ferz_no_overlap(x, y, dx, dy) /\
  if length(x) <= 60 \/ exists(side in dx ++ dy)(lb(side) <= 0) then
    forall(i, j in index_set(x) where i < j)(
      x[i] + dx[i] <= x[j] \/ y[i] + dy[i] <= y[j] \/
      x[j] + dx[j] <= x[i] \/ y[j] + dy[j] <= y[i] \/
      (not strict /\ (dx[i] = 0 \/ dx[j] = 0 \/ dy[i] = 0 \/ dy[j] = 0)))
  else true endif;

% A load is a function of the bins, so it adds no solutions.
predicate ferz_pack_within(array[int] of int: capacity, array[int] of var int: bin,
                           array[int] of int: weight) =
  ferz_bin_packing(bin, ferz_first(capacity), weight,
                   [let { var 0..c: load } in load | c in capacity]);
