// Four classic models on the plain search, with the consistency and the order that gecode.cpp gives
// them: ferz-classics golomb|magic|costas|intervals N. It prints the shortest ruler's length or the
// number of solutions, and the failures, which show that both search the same tree.

#include <cstdlib>
#include <iostream>
#include <map>
#include <string>

#include "csp/csp.hpp"

namespace {

using Vars = std::vector<csp::Var>;
constexpr auto bounds = csp::Consistency::bounds;

csp::Phase golomb(csp::Model& model, int n) {
  const Vars mark = model.int_vars(n, 0, (1 << (n - 1)) - 1);
  model.add(mark[0] == 0);
  Vars gaps;
  for (int i = 0; i < n; ++i) {
    if (i > 0) model.add(mark[i - 1] < mark[i]);
    for (int j = i + 1; j < n; ++j) {
      model.add(gaps.emplace_back(csp::value_of(model, mark[j] - mark[i])) >=
                (j - i) * (j - i + 1) / 2);
    }
  }
  model.add(csp::all_different(gaps, bounds));
  model.add(gaps.front() < gaps.back());
  model.minimise(mark.back());
  return {{mark.begin(), mark.end()}};
}

csp::Phase magic(csp::Model& model, int n) {
  const Vars cell = model.int_vars(n * n, 1, n * n);
  const auto add_line = [&](int first, int step) {
    csp::Linear sum;
    for (int i = 0; i < n; ++i) sum += cell[first + i * step];
    model.add(sum == n * (n * n + 1) / 2);
  };
  for (int i = 0; i < n; ++i) {
    add_line(i * n, 1);
    add_line(i, n);
  }
  add_line(0, n + 1);
  add_line(n - 1, n - 1);
  model.add(csp::all_different(cell));
  model.add(cell[0] > cell[n - 1]);
  model.add(cell[0] > cell[n * n - n]);
  return {{cell.begin(), cell.end()}, csp::Pick::fewest_values, csp::Try::lower_half};
}

csp::Phase costas(csp::Model& model, int n) {
  const Vars row = model.int_vars(n, 1, n);
  model.add(csp::all_different(row));
  for (int gap = 1; gap + 1 < n; ++gap) {
    Vars steps;
    for (int i = 0; i + gap < n; ++i) steps.push_back(csp::value_of(model, row[i + gap] - row[i]));
    model.add(csp::all_different(steps));
  }
  return {{row.begin(), row.end()}};
}

csp::Phase intervals(csp::Model& model, int n) {
  const Vars note = model.int_vars(n, 0, n - 1);
  const Vars interval = model.int_vars(n - 1, 1, n - 1);
  for (int i = 0; i + 1 < n; ++i) {
    model.add(csp::absolute(csp::value_of(model, note[i + 1] - note[i]), interval[i]));
  }
  model.add(csp::all_different(note, bounds));
  model.add(csp::all_different(interval, bounds));
  model.add(note[0] < note[1]);
  model.add(interval.front() > interval.back());
  return {{note.begin(), note.end()}, csp::Pick::fewest_values, csp::Try::lower_half};
}

}  // namespace

int main(int argc, char** argv) try {
  const std::map<std::string, csp::Phase (*)(csp::Model&, int)> problems{
      {"golomb", golomb}, {"magic", magic}, {"costas", costas}, {"intervals", intervals}};
  const int n = argc == 3 ? std::atoi(argv[2]) : 0;
  if (n < 3 || n > 30 || !problems.contains(argv[1])) {
    std::cerr << "usage: ferz-classics golomb|magic|costas|intervals N, with N from 3 to 30\n";
    return 2;
  }
  csp::Model model;
  csp::Options options{.threads = 1};
  options.phases = {problems.at(argv[1])(model, n)};
  options.strategy = csp::strategy("default");
  if (model.objective()) {
    const auto best = csp::solve(model, options);
    std::cout << best.solution.value().value(model.objective().value().term) << '\n';
    std::cerr << best.stats.failures.value() << " failures\n";
  } else {
    const auto all = csp::count(model, options);
    std::cout << all.solutions << '\n';
    std::cerr << all.stats.failures.value() << " failures\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
