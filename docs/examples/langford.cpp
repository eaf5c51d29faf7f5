// Rows of two each of the numbers 1 to N, with k places between the two k's, up to reversal (OEIS
// A014552): example-langford N

#include <iostream>
#include <string>

#include "csp/csp.hpp"

int main(int argc, char** argv) try {
  const int n = argc > 1 ? std::stoi(argv[1]) : 11;
  csp::Model model;
  std::vector<csp::Term> places;
  for (int k = n; k >= 1; --k) {
    const csp::Var first = model.int_var(1, 2 * n - k - 1);
    places.insert(places.end(), {first, first + k + 1});
  }
  model.add(csp::all_different(places));
  model.add_symmetry([=](csp::Choice c) {
    return csp::Choice{c.var, n + c.var.index() - c.value};
  });
  std::cout << csp::count(model, {.threads = 1, .up_to_symmetry = true}).solutions << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
