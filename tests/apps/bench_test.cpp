#include <catch2/catch.hpp>

#include "tests/support/shell.hpp"

TEST_CASE("the benchmark runs every queens suite, and its baselines agree with Ferz", "[apps]") {
  const support::Shell shell;
  const auto table = shell.output(
      "ferz-bench --sizes 8,9 --repeat 1 --csv runs.csv --plots plots --peer 'count:mine=ferz "
      "queens {n} "
      "--count'");
  CHECK_THAT(table, Catch::Contains("mirror") && Catch::Contains("mine") && Catch::Contains("352"));
  CHECK_THAT(shell.read("runs.csv"), Catch::StartsWith("suite,instance,program,run,seconds"));
  CHECK_THAT(shell.read("plots/count-log.svg"),
             Catch::Contains("count: time against N") && Catch::Contains(">mine<"));
}

TEST_CASE("the benchmark stops at a peer with another answer", "[apps]") {
  const support::Shell shell;
  const auto outcome = shell.run("ferz-bench count --sizes 8 --peer 'count:wrong=echo 920'");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains("wrong printed"));
}

TEST_CASE("the benchmark compares Sudoku solutions and colouring bounds", "[apps]") {
  const support::Shell shell;
  shell.output("ferz sudoku --generate 3 >puzzles; printf 'a b\\nb c\\nc a\\n' >graph");
  CHECK_THAT(shell.output("ferz-bench sudoku sudoku-threads --repeat 1 --files puzzles"),
             Catch::Contains("3 lines"));
  shell.write("boast", R"({"colours": 2, "lower_bound": 2})");
  CHECK_THAT(shell.output("ferz-bench colour --files graph"), Catch::Contains("3 optimal"));
  CHECK(shell.run("ferz-bench colour --peer 'colour:boast=cat boast' --files graph").status == 2);
}
