% Queens that also move as knights.
include "alldifferent.mzn";
int: n;
array[1..n] of var 1..n: column;
constraint forall(slope in -1..1)(alldifferent([column[row] + slope * row | row in 1..n]));
constraint forall(down in 1..2, right in {down - 3, 3 - down}, row in 1..n - down)(
  column[row] + right != column[row + down]);
solve satisfy;
