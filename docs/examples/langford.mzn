% Rows of two each of the numbers 1 to n, with k places between the two k's.
include "alldifferent.mzn";
int: n;
% The widest pair comes first: pair i is of the number n + 1 - i.
array[1..n] of var 1..2*n: first;
constraint forall(i in 1..n)(first[i] + n + 2 - i <= 2 * n);
constraint alldifferent(first ++ [first[i] + n + 2 - i | i in 1..n]);
solve satisfy;
