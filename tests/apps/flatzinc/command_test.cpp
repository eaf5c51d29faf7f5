#include <fmt/format.h>

#include <set>

#include "csp/search/strategy.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace {

const std::string no_solution = "=====UNSATISFIABLE=====\n";

/// The output with each solution on one line, those lines sorted, and the closing line last.
std::string tidy_answers(std::string output) {
  std::multiset<std::string> solutions;
  for (std::size_t end = 0; (end = output.find("----------\n")) != std::string::npos;) {
    std::string line = output.substr(0, end);
    std::erase_if(line, [](char c) { return c == ' ' || c == '\n'; });
    solutions.insert(line);
    output.erase(0, end + 11);
  }
  std::string text;
  for (const auto& line : solutions) text += line + "\n";
  return text + output;
}

std::string answers_to(const std::string& text, const std::string& flags = "-a") {
  const support::Shell shell;
  auto answers = tidy_answers(shell.output("ferz flatzinc - " + flags, text));
  CHECK(tidy_answers(shell.output("ferz flatzinc - --strategy default " + flags, text)) == answers);
  return answers;
}

}  // namespace

TEST_CASE("FlatZinc that broke other solvers", "[apps]") {
  CHECK(answers_to("var -3..3: x; var -3..3: y; constraint int_mod(x, y, y); solve satisfy;") ==
        no_solution);
  CHECK(answers_to("var -2..2: x :: output_var; constraint int_mod(x, 2, -1); solve satisfy;") ==
        "x=-1;\n==========\n");
  CHECK(answers_to("var -2..2: y :: output_var; var int: z :: output_var;"
                   "constraint int_div(5, y, z); solve satisfy;") ==
        "y=-1;z=-5;\ny=-2;z=-2;\ny=1;z=5;\ny=2;z=2;\n==========\n");
  CHECK(answers_to("var 1..3: x :: output_var;"
                   "constraint ferz_table([x, x], [1, 2, 2, 1, 3, 3]); solve satisfy;") ==
        "x=3;\n==========\n");
  CHECK(answers_to("var 0..1000000: x; var 0..1000000: y; var int: s :: output_var;"
                   "constraint int_ne(x, y); constraint int_plus(x, y, s); solve minimize s;",
                   "") == "s=1;\n==========\n");
  CHECK(answers_to("var 0..2: x; constraint int_lin_le([-1000000000], [x], -3000000000);"
                   "solve satisfy;") == no_solution);
  CHECK(answers_to("constraint array_bool_and([], false); solve satisfy;") == no_solution);
  CHECK(answers_to("var 1..2: x; constraint ferz_inverse([x], 1, [4], 1); solve maximize x;") ==
        no_solution);
  const std::string two = "x=1;\nx=2;\n==========\n";
  CHECK(answers_to("var 1..2: x :: output_var;"
                   "solve :: int_search([], input_order, indomain_min, complete) satisfy;") == two);
  CHECK(answers_to("var 1..2: x :: output_var; var bool: b :: var_is_introduced; solve satisfy;") ==
        two);
  CHECK(answers_to("var 1..2: x :: output_var; var 1..3: y;"
                   "solve :: int_search([y, x], input_order, indomain_min, complete) satisfy;") ==
        two);
  CHECK(answers_to("var 1..5: x :: output_var; solve satisfy;", "-n 3") == "x=1;\nx=2;\nx=3;\n");
  CHECK(answers_to("var 1..2: x :: output_var; solve satisfy;", "-n 3") == two);
  // The search itself must stop: only then are there statistics.
  const support::Shell shell;
  for (const std::string flags : {"", "--strategy default"}) {
    CHECK_THAT(
        shell.output("ferz flatzinc - -t 100 -s " + flags,
                     "var 0..1000000000: x; var 0..1000000000: y; var 1..2: k;"
                     "var 0..1000000000: z; constraint int_times(x, k, z); constraint int_lt(z, y);"
                     "constraint int_lt(y, x); solve satisfy;"),
        StartsWith("=====UNKNOWN=====\n%%%mzn-stat: method"));
  }
}

TEST_CASE("a run that is stopped prints its best solution, and writes its trace", "[apps]") {
  // A Golomb ruler of 20 marks is easy to find, and far too hard to prove shortest.
  std::string text = "var 0..2000: top :: output_var;\n";
  std::string rules;
  std::string gaps;
  std::string marks;
  for (int i = 0; i < 20; ++i) {
    marks += fmt::format("{}m{}", i == 0 ? "" : ",", i);
    text += fmt::format("var 0..2000: m{};\n", i);
    rules += fmt::format("constraint int_le(m{}, top);\n", i);
    for (int j = 0; j < i; ++j) {
      text += fmt::format("var 1..2000: d{}_{};\n", i, j);
      rules += fmt::format("constraint int_plus(m{1}, d{0}_{1}, m{0});\n", i, j);
      gaps += fmt::format("{}d{}_{}", gaps.empty() ? "" : ",", i, j);
    }
  }
  const support::Shell shell;
  shell.write("ruler.fzn", fmt::format("{}{}constraint fzn_all_different_int([{}]); solve :: "
                                       "int_search([{}], input_order, indomain_min, complete) "
                                       "minimize top;",
                                       text, rules, gaps, marks));
  CHECK_THAT(shell.output("ferz flatzinc ruler.fzn -t 100 --trace a.jsonl --trace-events 9 "
                          ">/dev/null 2>&1; tail -1 a.jsonl"),
             ContainsSubstring(R"("event":"end")"));
  for (const char* signal : {"INT", "TERM"}) {
    CHECK_THAT(shell.output(fmt::format("timeout --preserve-status -s {} 1 ferz flatzinc ruler.fzn",
                                        signal)),
               Matches("top = [0-9]+;\n----------\n"));
  }
}

TEST_CASE("FlatZinc output, flags and search annotations", "[apps]") {
  const support::Shell shell;
  const auto run = [&](const std::string& flags, const std::string& text) {
    return shell.output("ferz flatzinc - " + flags, text);
  };
  CHECK(run("",
            "\xef\xbb\xbf% A title\r\npredicate p(var int: x);\r\nfloat: pi = 3.1e0;\r\n"
            "var bool: b :: output_var = true;\tvar 0x10..0o20: x :: mzn_path(\"a\\\";\");\r\n"
            "array [1..2] of var int: m :: output_array([0..0, 3..4]) = [x, -7];\r\n"
            "array [1..0] of var int: e :: output_array([1..0]) = [];\r\n"
            "constraint int_lt(m[2], m[1]);\r\nsolve satisfy") ==
        "b = true;\nm = array2d(0..0, 3..4, [16, -7]);\ne = array1d(1..0, []);\n----------\n");

  const auto first = [&](const char* pick, const char* value) {
    return tidy_answers(
        run("", fmt::format("var {{1,2,3,9}}: x :: output_var;"
                            "var {{0,3,9}}: y :: output_var; constraint int_ne(x, y);"
                            "solve :: int_search([x, y], {}, {}, complete) satisfy;",
                            pick, value)));
  };
  CHECK(first("input_order", "indomain_max") == "x=9;y=3;\n");
  CHECK(first("first_fail", "indomain_max") == "x=3;y=9;\n");
  CHECK(first("anti_first_fail", "indomain_reverse_split") == "x=9;y=3;\n");
  CHECK(first("smallest", "indomain_middle") == "x=2;y=3;\n");
  CHECK(first("largest", "indomain_median") == "x=2;y=3;\n");
  CHECK(first("max_regret", "indomain_max") == "x=3;y=9;\n");
  CHECK(first("dom_w_deg", "indomain_split") == "x=1;y=0;\n");

  const std::string rising =
      "var 1..3: x :: output_var;"
      "solve :: int_search([x], input_order, indomain_min, complete) maximize x;";
  CHECK(run("", rising) == "x = 3;\n----------\n==========\n");
  CHECK(tidy_answers(run("-i --fixed-search", rising)) == "x=1;\nx=2;\nx=3;\n==========\n");
  CHECK(run("-f -p 2 -r -5", rising) == run("", rising));
  CHECK(run("--count", rising) == "3\n");
  CHECK_THAT(run("-s", rising),
             ContainsSubstring("%%%mzn-stat: objectiveBound=3\n") && EndsWith("%%%mzn-stat-end\n"));
  const auto verbose = shell.run("ferz flatzinc - -v", rising);
  CHECK(verbose.out == run("", rising));
  CHECK_THAT(verbose.err, StartsWith("ferz: read 1 variable and 0 constraints in "));
  CHECK(shell.run("ferz flatzinc -", "var 1..1: x; solve :: wish satisfy;").err ==
        "ferz: the search annotation wish is ignored\n");
}

TEST_CASE("FlatZinc's sparse domains have no values in their gaps", "[apps]") {
  const support::Shell shell;
  const std::string wide = "var 0..1000000000: x :: output_var; ";
  const std::string all = "x=1000000000;\nx=1;\nx=2;\n==========\n";
  const std::string declared = "var {1,2,1000000000}: x :: output_var;";
  for (const std::string& domain :
       {declared, wide + "constraint ferz_table([x], [1, 2, 1000000000]);",
        wide + "var 1..3: i; constraint array_int_element(i, [1, 1000000000, 2], x);",
        wide + "constraint int_ne(x, 0); constraint set_in_reif(x, 3..999999999, false);"}) {
    CAPTURE(domain);
    const auto by = [&](const char* value) {
      return domain +
             fmt::format("solve :: int_search([x], input_order, {}, complete) satisfy;", value);
    };
    CHECK(answers_to(by("indomain_median"), "") == "x=2;\n");
    CHECK(answers_to(by("indomain_middle"), "") == "x=2;\n");
    CHECK(answers_to(by("indomain_random")) == all);
  }
  for (const auto& strategy : csp::strategies()) {
    CHECK(tidy_answers(shell.output("ferz flatzinc - -a --strategy " + strategy.name,
                                    declared + "var 1..3: hidden; solve satisfy;")) == all);
  }
  CHECK(answers_to("var {1,2,3,10000}: x :: output_var; var 1..5: y :: output_var;"
                   "constraint int_ne(x, y);"
                   "solve :: int_search([y, x], first_fail, indomain_min, complete) satisfy;",
                   "") == "x=1;y=2;\n");
}

TEST_CASE("bad FlatZinc is refused with its line", "[apps]") {
  const support::Shell shell;
  const std::vector<std::pair<std::string, const char*>> cases{
      {"var 0.0..1.0: f;", "float variables are not supported"},
      {"var float: f;", "float variables are not supported"},
      {"constraint float_eq(1.0, 2.0);", "needs floats"},
      {"constraint int_le(x, 2.5);", "floats are not supported"},
      {"var set of 1..3: s;", "set variables are not supported"},
      {"include \"globals.mzn\";", "a .mzn model"},
      {"var 1..3: x;", "'x' is declared twice"},
      {"constraint int_le(x, y);", "'y' is not declared"},
      {"constraint int_le(x);", "takes 2 arguments, not 1"},
      {"constraint wish(x);", "'wish' is no constraint"},
      {"constraint bool_not(x, true);", "expected a Boolean"},
      {"constraint int_lin_le([1, 2], [x], 3);", "differ in length"},
      {"constraint int_lin_le([x], [x], 3);", "found a variable"},
      {"constraint int_le(x, 9223372036854775807);", "outside +-2^60"},
      {"array [1..2] of int: a = [1];", "another length"},
      {"array [1..1] of var int: a :: output_array([1..2]) = [x];", "than its output_array"},
      {"array [1..1] of var int: a :: output_array([1]) = [x];", "a list of ranges"},
      {"array [1..2000000000] of var bool: a;", "at most 2^24 variables"},
      {"constraint int_le(" + std::string(100'000, '['), "nest at most 64 deep"},
      {"var bool: b = 3;", "another type"},
      {"constraint int_le(x, 1) :: note(\"open);", "does not end"},
  };
  for (const auto& [line, message] : cases) {
    shell.write("bad.fzn", "var 1..3: x;\n" + line + "\nsolve satisfy;\n");
    CHECK_THAT(shell.refusal("ferz flatzinc bad.fzn"),
               StartsWith("ferz: bad.fzn:2: ") && ContainsSubstring(message));
  }
  CHECK_THAT(shell.refusal("ferz flatzinc -", "var 1..3: x;\n"), ContainsSubstring("a solve item"));
}

TEST_CASE("queens written in MiniZinc count on the packed path", "[slow]") {
  const support::Shell shell;
  for (const char* rule :
       {"alldifferent(q) /\\ alldifferent([q[i] + i | i in 1..n]) /\\ "
        "alldifferent([q[i] - i | i in 1..n])",
        "forall(i, j in 1..n where i < j)(q[i] != q[j] /\\ q[i] + i != q[j] + j /\\ "
        "q[i] - i != q[j] - j)"}) {
    shell.write("q.mzn", fmt::format("include \"alldifferent.mzn\"; int: n = 12;"
                                     "array[1..n] of var 1..n: q; constraint {};"
                                     "solve :: int_search(q, first_fail, indomain_min) satisfy;",
                                     rule));
    CHECK_THAT(shell.output("minizinc --solver ferz -c q.mzn && ferz flatzinc q.fzn --count -s"),
               StartsWith("14200\n%%%mzn-stat: method=\"packed\"\n%%%mzn-stat: variables=12\n"
                          "%%%mzn-stat: constraints=3\n"));
  }
}

TEST_CASE("the examples in MiniZinc count on the packed path", "[slow]") {
  // They count each Langford row in both directions, and each tiling in four positions.
  const auto [name, n, count] = GENERATE(table<std::string, int, int>({{"torus", 13, 4524},
                                                                       {"superqueens", 14, 5180},
                                                                       {"langford", 8, 2 * 150},
                                                                       {"pentominoes", 3, 4 * 2}}));
  const support::Shell shell;
  shell.output(fmt::format("cp '{}/docs/examples/{}.mzn' m.mzn", FERZ_SOURCE_DIR, name));
  shell.output(fmt::format("minizinc --solver ferz -c m.mzn -D n={}", n));
  CHECK_THAT(shell.output("ferz flatzinc m.fzn --count -s"),
             StartsWith(std::to_string(count) + "\n%%%mzn-stat: method=\"packed\"\n"));
}

TEST_CASE("MiniZinc's globals have the solutions of their standard decompositions", "[slow]") {
  const support::Shell shell;
  const std::string variables =
      "array[2..5] of var 1..5: x; array[3..4] of var 0..2: y; var set of 1..2: s; var bool: b;";
  for (const char* rule : {
           "circuit(x) /\\ inverse(y, array1d(1..2, [x[2], x[3]])) /\\ s = {}",
           "subcircuit(x) /\\ y[3] in s /\\ (b <-> alldifferent(y))",
           "circuit(x) /\\ table(array1d(y), [|0, 1|2, 2|3, 1|]) /\\ table([b, 1 in s], [|true, "
           "false|])",
           "regular(x, 2, 3, [|1, 2, 0|0, 2, 1|], 1, {2}) /\\ lex_less(y, [x[2], 0, 0]) /\\ s = {}",
           "regular(y, 2, 0..1, array2d(1..2, 0..1, [1, 2, 0, 1]), 1, {1}) /\\ sum(x) = 5",
           "cumulative(array1d(x), [2, y[3], 3, 1], [1, 2, y[4], 2], 2) /\\ s = {1} /\\ b",
           "disjunctive(array1d(x), [2, y[3], y[4], 1]) /\\ lex_lesseq([b, 1 in s], [2 in s, "
           "false])",
           "disjunctive_strict(array1d(x), [2, y[3], 0, 1]) /\\ card(s) = 2 /\\ y[4] = max(y) /\\ "
           "b",
           "global_cardinality(x, [1, 3], array1d(y)) /\\ count(x, 2, card(s)) /\\ count(x, x[2], "
           "2) /\\ b",
           "global_cardinality(x, [1, 3], [1, 0], [2, 1]) /\\ pow(y[3], 2) = min(x) /\\ s = {}",
           "bin_packing_load(y, array1d([x[2], x[3], x[4]]), [1, 2, 1]) /\\ x[5] = 1 /\\ s = {} "
           "/\\ b",
           "bin_packing(3, array1d(x), [2, 2, 1, 3]) /\\ bin_packing_capa(array1d(0..2, [1, 2, "
           "3]), array1d(y), [2, 2]) /\\ s = {} /\\ b",
           "diffn([x[2], x[3]], [x[4], x[5]], [2, y[3]], [3, 2]) /\\ value_precede(2, 1, y) /\\ s "
           "= {} /\\ b",
           "seq_precede_chain(x) /\\ value_precede_chain([2, 0, 1], y) /\\ s = {} /\\ b",
           "cumulative(array1d(x), [2, 2, 1, 3], [b, 1 in s, 1, 2 in s], 1) /\\ sum(y) = 0",
           "let { array[1..3] of var opt int: o = [x[2], if b then x[3] else <> endif, x[4]] } in "
           "disjunctive(o, [2, 2, y[3]]) /\\ cumulative(o, [3, 3, 3], [1, 2, y[4]], 2) /\\ s = {}",
           "alternative(x[2], y[3], [if b then x[3] else <> endif, if 1 in s then x[4] else <> "
           "endif], [2, y[4]])",
       }) {
    CAPTURE(rule);
    shell.write("m.mzn",
                fmt::format("include \"globals.mzn\"; {} constraint {};", variables, rule));
    const auto ours = tidy_answers(shell.output("minizinc --solver ferz -a m.mzn"));
    CHECK(ours == tidy_answers(shell.output("minizinc --solver gecode -G std -a m.mzn")));
    CHECK(ours.ends_with("==========\n"));
  }
}

TEST_CASE("a reified regular is false for a value outside its alphabet", "[slow]") {
  const support::Shell shell;
  shell.write("m.mzn",
              "include \"globals.mzn\"; var 0..3: x; var bool: b;"
              "constraint b <-> regular([x], 2, 2, [|2, 1|0, 0|], 1, {2});");
  CHECK(tidy_answers(shell.output("minizinc --solver ferz -a m.mzn")) ==
        "x=0;b=false;\nx=1;b=true;\nx=2;b=false;\nx=3;b=false;\n==========\n");
}

TEST_CASE("a study takes FlatZinc, and learns by activity", "[apps]") {
  const support::Shell shell;
  shell.write("m.fzn", "var 1..3: x; var 1..3: y; constraint int_lt(x, y); solve satisfy;");
  CHECK_THAT(shell.output("ferz study flatzinc m.fzn --strategies bt,learn --csv -"),
             ContainsSubstring("m.fzn,bt,input,min,3,12,") &&
                 ContainsSubstring("m.fzn,learn,activity,min,3,"));
}

TEST_CASE("a warm start becomes hints, and changes no count", "[apps]") {
  const std::string model = R"(var 1..9: x :: output_var; var 1..9: y :: output_var;
    var 1..9: z :: output_var; var 2..10: next; var bool: five;
    constraint int_plus(y, 1, next); constraint int_eq_reif(z, 5, five); constraint int_ne(x, y);
    solve :: seq_search([warm_start_array([warm_start([x, 3, next, z], [7, 4, 9]),
                                           warm_start([five], [true])])]) satisfy;)";
  const support::Shell shell;
  const auto solved = shell.run("ferz flatzinc -", model);
  CHECK(solved.out == "x = 7;\ny = 8;\nz = 5;\n----------\n");
  CHECK(solved.err.empty());
  CHECK(shell.output("ferz flatzinc - --count", model) == "648\n");
}
