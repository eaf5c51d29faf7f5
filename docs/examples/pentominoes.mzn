% The twelve pentominoes in a rectangle of n rows and 60 squares.
int: n;
int: width = 60 div n;
% The squares of each piece, as 10 * row + column.
array[1..12] of set of int: pieces = [
  {1, 2, 10, 11, 21}, {0, 1, 2, 3, 4}, {0, 1, 2, 3, 10}, {0, 1, 2, 12, 13}, {0, 1, 10, 11, 20},
  {0, 1, 2, 11, 21}, {0, 2, 10, 11, 12}, {0, 10, 20, 21, 22}, {0, 10, 11, 21, 22},
  {1, 10, 11, 12, 21}, {0, 1, 2, 3, 11}, {0, 1, 11, 21, 22}];

% A placement is a set of items: the squares are 0 to 59, and the pieces 61 to 72.
array[int] of set of int: tried = [
  {60 + p} union {
    let { int: row = top + down * [s div 10, s mod 10][turn];
          int: column = left + right * [s mod 10, s div 10][turn] }
    in if row in 0..n-1 /\ column in 0..width-1 then row * width + column else -1 endif
    | s in pieces[p]}
  | p in 1..12, turn in 1..2, down, right in {-1, 1}, top in 0..n-1, left in 0..width-1];
function int: code(set of int: items) = fold(items, 0);
function int: fold(set of int: items, int: sofar) =
  if card(items) = 0 then sofar else fold(items diff {min(items)}, 73 * sofar + min(items)) endif;
array[int] of set of int: fitting = [items | items in tried where not (-1 in items)];
array[int] of set of int: sorted = sort_by(fitting, [code(items) | items in fitting]);
array[int] of set of int: placements =
  [sorted[i] | i in index_set(sorted) where i = 1 \/ sorted[i] != sorted[max(1, i - 1)]];

array[index_set(placements)] of var bool: used;
constraint forall(item in 0..72 where item != 60)(
  sum(i in index_set(placements) where item in placements[i])(used[i]) = 1);
solve satisfy;
