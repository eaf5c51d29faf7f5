// Queens that also move as knights (OEIS A051223): example-superqueens N

#include <iostream>
#include <string>

#include "csp/csp.hpp"

int main(int argc, char** argv) try {
  const int n = argc > 1 ? std::stoi(argv[1]) : 13;
  csp::Model model;
  const auto column = model.int_vars(n, 0, n - 1);
  for (const int slope : {0, 1, -1}) {
    std::vector<csp::Term> lines(n);
    for (int row = 0; row < n; ++row) lines[row] = column[row] + slope * row;
    model.add(csp::all_different(lines));
  }
  for (const auto& [down, right] : {std::pair(1, 2), {1, -2}, {2, 1}, {2, -1}}) {
    for (int row = down; row < n; ++row) model.add(column[row - down] + right != column[row]);
  }
  model.add_symmetry([=](csp::Choice q) { return csp::Choice{q.var, n - 1 - q.value}; });
  model.add_symmetry([=](csp::Choice q) { return csp::Choice{column[q.value], q.var.index()}; });
  std::cout << csp::count(model, {.threads = 1}).solutions << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
