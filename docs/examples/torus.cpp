// Queens on a board whose edges wrap around (OEIS A051906): example-torus N

#include <iostream>
#include <string>

#include "csp/csp.hpp"

int main(int argc, char** argv) try {
  const int n = argc > 1 ? std::stoi(argv[1]) : 13;
  csp::Model model;
  const auto column = model.int_vars(n, 0, n - 1);
  for (const int slope : {0, 1, n - 1}) {
    csp::Array lines;
    for (int row = 0; row < n; ++row) lines.push_back((column[row] + slope * row % n) % n);
    model.add(csp::all_different(lines));
  }
  model.add_symmetry([=](csp::Choice q) { return csp::Choice{q.var, (q.value + 1) % n}; });
  model.add_symmetry([=](csp::Choice q) { return csp::Choice{q.var, n - 1 - q.value}; });
  model.add_symmetry([=](csp::Choice q) { return csp::Choice{column[q.value], q.var.index()}; });
  std::cout << csp::count(model, {.threads = 1}).solutions << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
