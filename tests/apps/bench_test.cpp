#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

TEST_CASE("the benchmark runs every queens suite, and its baselines agree with Ferz", "[apps]") {
  const support::Shell shell;
  const auto table = shell.output(
      "ferz-bench count threads join frontier checkpoint blocked all search first huge startup "
      "costas intervals golomb torus superqueens langford "
      "--sizes 8,9 --repeat 1 --csv runs.csv --plots plots "
      "--peer 'count:mine=ferz queens {n} --count'");
  CHECK_THAT(table,
             ContainsSubstring("mirror") && ContainsSubstring("mine") && ContainsSubstring("352"));
  CHECK_THAT(shell.read("runs.csv"), StartsWith("suite,instance,program,run,seconds"));
  CHECK_THAT(shell.read("plots/count-log.svg"),
             ContainsSubstring("count: time against N") && ContainsSubstring(">mine<"));
}

TEST_CASE("the benchmark stops at a peer with another answer", "[apps]") {
  const support::Shell shell;
  const auto outcome = shell.run("ferz-bench count --sizes 8 --peer 'count:wrong=echo 920'");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("wrong printed"));
}

TEST_CASE("the benchmark compares Sudoku solutions and colouring bounds", "[apps]") {
  const support::Shell shell;
  shell.output("ferz sudoku --generate 3 >puzzles; printf 'a b\\nb c\\nc a\\n' >graph");
  CHECK_THAT(shell.output("ferz-bench sudoku sudoku-threads lanes --repeat 1 --files puzzles"),
             ContainsSubstring("3 lines"));
  shell.write("boast", R"({"colours": 2, "lower_bound": 2})");
  CHECK_THAT(shell.output("ferz-bench colour --files graph"), ContainsSubstring("3 optimal"));
  CHECK(shell.run("ferz-bench colour --peer 'colour:boast=cat boast' --files graph").status == 2);
}

TEST_CASE("the MiniZinc benchmark scores solutions, and believes no false one", "[slow]") {
  const support::Shell shell;
  shell.write("m.mzn", "int: n; var 1..n: x; var 1..n: y; constraint x < y; solve maximize x;");
  shell.write("d.dzn", "n = 5;");
  shell.write("list.csv", "model,data\nm.mzn,d.dzn\n");
  shell.write("liar", "printf 'x = 5;\\ny = 5;\\n_objective = 5;\\n----------\\n'");
  shell.write("hasty", "printf 'x = 3;\\ny = 4;\\n_objective = 3;\\n----------\\n==========\\n'");
  shell.output(
      "ferz-bench-minizinc list.csv --peer 'liar=sh liar' --peer 'hasty=sh hasty' --csv out");
  CHECK_THAT(shell.read("out"), Matches("[^]*ferz,optimal,4,.*,right\n.*liar,feasible,5,.*,WRONG\n"
                                        ".*hasty,optimal,3,.*,WRONG\n"));
}

TEST_CASE("the MiniZinc benchmark refuses a bad list before it runs anything", "[apps]") {
  const support::Shell shell;
  shell.write("m.mzn", "var 1..2: x;");
  const auto refusal = [&](const std::string& list) {
    shell.write("list.csv", list);
    return shell.refusal("ferz-bench-minizinc list.csv");
  };
  CHECK_THAT(refusal("m.mzn,\n"), ContainsSubstring("no row names the columns 'model', 'data'"));
  CHECK_THAT(refusal("Data;Model\n;m.mzn\nlost.dzn;m.mzn\n"),
             ContainsSubstring("list.csv:3: there is no file ./lost.dzn"));
  CHECK_THAT(refusal("model,data\n" + std::string(4001, 'm')), ContainsSubstring("4000 bytes"));
}

TEST_CASE("the benchmark of schools tabulates Ferz and FET, and needs a FET that runs", "[apps]") {
  const support::Shell shell;
  shell.write("one.fet", R"(<fet version="6.8.5">
    <Days_List><Day><Name>Mon</Name></Day></Days_List>
    <Hours_List><Hour><Name>1</Name></Hour></Hours_List>
    <Subjects_List><Subject><Name>Art</Name></Subject></Subjects_List>
    <Activities_List><Activity>
      <Subject>Art</Subject><Duration>1</Duration><Id>1</Id>
    </Activity></Activities_List></fet>)");
  shell.write("unsupported.fet", "<fet><Mode>Terms</Mode></fet>");
  const std::string bench = "ferz-bench-schools out --files one.fet unsupported.fet --fet ";
  CHECK_THAT(shell.output(bench + "'echo Simulation successful' | tr -s ' '"),
             Matches(".*\none.fet solved \\S+ solved \\S+ accepted\n1 supported 1 .* 1\n"));
  CHECK_THAT(shell.output(bench + "true"), ContainsSubstring("REFUSED"));
  CHECK_THAT(shell.refusal(bench + "./absent"), ContainsSubstring("'./absent' does not run"));
}

TEST_CASE("the example programs print the published counts", "[apps]") {
  const support::Shell shell;
  // OEIS A051906, A051223 and A014552.
  CHECK(shell.output("for n in 1 5 6 13; do example-torus $n; done") == "1\n10\n0\n4524\n");
  CHECK(shell.output("for n in 1 9 12 13; do example-superqueens $n; done") == "1\n0\n156\n1876\n");
  CHECK(shell.output("for n in 1 3 6 7 8; do example-langford $n; done") == "0\n1\n0\n26\n150\n");
  CHECK(shell.output("for n in 1 3; do example-pentominoes $n; done") == "0\n2\n");
  CHECK(shell.run("example-pentominoes 100").status == 2);
}

TEST_CASE("the example programs count larger boards", "[slow]") {
  const support::Shell shell;
  CHECK(shell.output("example-torus 17") == "140692\n");
  CHECK(shell.output("example-superqueens 16") == "202900\n");
  CHECK(shell.output("example-langford 12") == "108144\n");
  CHECK(shell.output("example-pentominoes 6") == "2339\n");
}
