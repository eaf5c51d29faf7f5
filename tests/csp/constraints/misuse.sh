#!/usr/bin/env bash
# misuse.sh COMPILER SOURCE: each misuse of an expression is a compile error, and a short one.
set -euo pipefail

misuses=('model.add(x + y);' 'model.add(x);' 'model.add(true);' 'model.add_soft(x * y);'
  'model.add(1 <= x <= 3);' 'if (x < y) return;' 'if (x == 1 || y == 2) return;'
  'int value = x * y; (void)value;' 'model.minimise("x");' 'model.add(csp::abs("x") == 1);'
  'std::vector<int> price{1, 2}; model.add(price[x] == y);' 'model.add(csp::sum(x) == 1);')
most_lines=40

output=$({
  echo '#include <csp/constraints/over_expressions.hpp>'
  for i in "${!misuses[@]}"; do
    echo "void misuse$i(csp::Model& model, csp::Var x, csp::Var y) { ${misuses[i]} }"
  done
} | LC_ALL=C "$1" -std=c++20 -I"$2" -fsyntax-only -xc++ - 2>&1) || true

status=0
for i in "${!misuses[@]}"; do
  # The lines from the first error of this misuse to that of the next.
  lines=$(awk -F: -v line=$((i + 2)) \
    '/^<stdin>:[0-9]+:[0-9]+: error/ { at = $2 } at == line { ++n } END { print n + 0 }' <<<"$output")
  if ((lines == 0 || lines > most_lines)); then
    echo "${misuses[i]} gives $lines lines of errors"
    status=1
  fi
done
exit "$status"
