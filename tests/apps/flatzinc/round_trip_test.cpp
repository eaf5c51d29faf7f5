// What `csp::to_flatzinc` writes, read back.

#include <sstream>

#include "apps/flatzinc/problem.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/library_sample.hpp"
#include "tests/support/shell.hpp"

namespace {

ferz::flatzinc::Problem read_back(const csp::Model& model) {
  std::istringstream input(csp::to_flatzinc(model));
  return ferz::flatzinc::read_problem(input, "written.fzn");
}

std::vector<support::Values> printed_rows(const ferz::flatzinc::Problem& problem) {
  std::vector<support::Values> rows;
  const auto keep = [&](const csp::Solution& solution) {
    auto& row = rows.emplace_back();
    for (const auto& line : problem.output) {
      const auto& [term, number] = line.values.at(0);
      row.push_back(term ? solution.value(*term) : number);
    }
    return true;
  };
  csp::solutions(problem.model, keep, {.threads = 1, .distinct = problem.distinct});
  return support::sorted(rows);
}

support::Sample sample_of(std::string_view kind, std::uint64_t seed) {
  csp::Random random(seed);
  support::Sample sample;
  for (int i = 0; i < 4; ++i) sample.add_var(-(i % 2), 3 - i / 3);
  const auto made = support::specimen(kind, sample.vars, random, seed % 3 == 2);
  sample.add(made.constraint, 3, made.test);
  return sample;
}

}  // namespace

TEST_CASE("each constraint of the library keeps its solutions in FlatZinc", "[apps]") {
  for (const auto kind : support::specimen_kinds()) {
    for (std::uint64_t seed = 0; seed < (kind == "iff" || kind == "implies" ? 80U : 10U); ++seed) {
      const auto sample = sample_of(kind, seed);
      CAPTURE(kind, seed, csp::to_text(sample.model));
      REQUIRE(printed_rows(read_back(sample.model)) == sample.brute_force());
    }
  }
}

TEST_CASE("costs become the objective in FlatZinc, and own rules tables", "[apps]") {
  csp::Model model;
  const csp::Var x = model.int_var(0, 9, "load [1]");
  const csp::Var y = model.int_var(0, 9, "load_[1]");
  model.add(csp::predicate({x, y}, [](auto v) { return (v[0] ^ v[1]) == 5; }));
  model.add_soft(x * y == 6 || x == 0, 7);
  model.add_soft(csp::at_most({x}, y - 4), 2);
  model.add_cost(csp::price({x}, [](auto v) { return 3 * (v[0] % 2); }));
  model.maximise(x + y);
  // Of 0 5, 1 4, 2 7, 3 6 and their mirror images, the first gives 5 and breaks nothing.
  CHECK(csp::solve(model).bound == 5);
  CHECK(csp::solve(read_back(model).model).bound == 5);

  model.add(csp::predicate({x, model.int_var(0, 1e6)}, [](auto v) { return v[0] < v[1]; }), "mine");
  CHECK_THROWS_WITH(csp::to_flatzinc(model), StartsWith("the constraint 'mine' has no form"));
}

TEST_CASE("MiniZinc takes the FlatZinc that a model writes", "[slow]") {
  csp::Model model;
  const auto vars = model.int_vars(4, 0, 3, "output");
  csp::Random random(1);
  for (const auto kind : support::specimen_kinds()) {
    for (int i = 0; i < 3; ++i) model.add(support::specimen(kind, vars, random, false).constraint);
  }
  const support::Shell shell;
  shell.write("all.fzn", csp::to_flatzinc(model));
  CHECK(shell.output("minizinc --solver ferz all.fzn") == "=====UNSATISFIABLE=====\n");

  csp::Model cheap;
  const auto x = cheap.int_vars(2, 1, 9, "x");
  cheap.add(x[0] * x[1] == 24 && (x[0] < x[1] || x[0] == 8));
  cheap.minimise(2 * x[0] + x[1]);
  shell.write("cheap.fzn", csp::to_flatzinc(cheap));
  for (const std::string solver : {"ferz", "gecode"}) {
    CHECK_THAT(shell.output("minizinc --solver " + solver + " cheap.fzn"),
               ContainsSubstring("v_x_0 = 3;") && EndsWith("==========\n"));
  }
}
