% Rows of two each of the numbers 1 to n, with k places between the two k's.
include "alldifferent.mzn";
int: n;
array[1..n] of var 1..2*n: first;
constraint forall(k in 1..n)(first[k] + k + 1 <= 2 * n);
constraint alldifferent(first ++ [first[k] + k + 1 | k in 1..n]);
solve satisfy;
