% Queens on a board whose edges wrap around.
include "alldifferent.mzn";
int: n;
array[0..n-1] of var 0..n-1: column;
constraint forall(slope in [0, 1, n-1])(
  alldifferent([(column[row] + slope * row mod n) mod n | row in 0..n-1]));
solve satisfy;
