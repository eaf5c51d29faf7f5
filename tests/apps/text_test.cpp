#include <functional>
#include <nlohmann/json.hpp>
#include <sstream>

#include "apps/text/problem.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace {

ferz::text::Problem problem_in(const std::string& text) {
  std::istringstream input(text);
  ferz::Lines lines(input, "p.csp");
  return ferz::text::read_problem(lines);
}

/// In both forms, which must agree.
csp::Count solutions_of(const std::string& text) {
  using Form = ferz::text::Problem::Form;
  const auto problem = problem_in(text);
  auto flat = csp::count(problem.model(Form::flat, false), {.threads = 1}).solutions;
  const csp::Model written = problem.model(Form::as_written, false);
  CHECK(written.variable_count() == problem.variables.size());
  CHECK(csp::count(written, {.strategy = csp::strategy("ac3")}).solutions == flat);
  return flat;
}

std::string classic(const std::string& name) {
  return FERZ_SOURCE_DIR "/docs/examples/" + name + ".csp";
}

}  // namespace

TEST_CASE("a line of a problem means what the same words mean in C++", "[apps]") {
  using Test = std::function<bool(int, int, int)>;
  const std::vector<std::pair<const char*, Test>> lines{
      {"x + y * z = 2", [](int x, int y, int z) { return x + y * z == 2; }},
      {"x - y - z > -(x - 1) * 2", [](int x, int y, int z) { return x - y - z > -(x - 1) * 2; }},
      {"x / y * z ≥ x % y", [](int x, int y, int z) { return y != 0 && x / y * z >= x % y; }},
      {"x < y <= z", [](int x, int y, int z) { return x < y && y <= z; }},
      {"not x < y <= z", [](int x, int y, int z) { return x >= y || y > z; }},
      {"x == 1 OR y == 2 and not z <> 3",
       [](int x, int y, int z) { return x == 1 || (y == 2 && z == 3); }},
      {"x > 0 -> y > 0 ||\n z > 0", [](int x, int y, int z) { return x <= 0 || y > 0 || z > 0; }},
      {"x > y <-> z != 0", [](int x, int y, int z) { return (x > y) == (z != 0); }},
      {"abs(x - y) == max(z, 1, min(x, y))",
       [](int x, int y, int z) {
         return std::abs(x - y) == std::max({z, 1, std::min(x, y)});
       }},
      {"sum(x > 0, y > 0, z > 0) == 2",
       [](int x, int y, int z) { return (x > 0) + (y > 0) + (z > 0) == 2; }},
      {"x + y in {-1, 2..3} and z not in 0..2",
       [](int x, int y, int z) {
         return (x + y == -1 || x + y == 2 || x + y == 3) && (z < 0 || z > 2);
       }},
      {"(x, y + z) in {(1, 2),\n (3, -1),}",
       [](int x, int y, int z) { return (x == 1 && y + z == 2) || (x == 3 && y + z == -1); }},
      {"(x, y) not in {(1, z), (0, 0)}",
       [](int x, int y, int z) { return (x != 1 || y != z) && (x != 0 || y != 0); }},
      {"alldiff(X, y + 1, z * z)",
       [](int x, int y, int z) { return x != y + 1 && x != z * z && y + 1 != z * z; }},
      {"all_different(x, y, z) or x == 0",
       [](int x, int y, int z) { return (x != y && x != z && y != z) || x == 0; }},
      {"x in {} ; 1 < 2", [](int, int, int) { return false; }}};
  for (const auto& [line, holds] : lines) {
    CAPTURE(line);
    std::uint64_t expected = 0;
    for (int i = 0; i < 216; ++i) expected += holds(i % 6 - 2, i / 6 % 6 - 2, i / 36 - 2) ? 1 : 0;
    CHECK(solutions_of(std::string("var x, y, z in -2..3\n") + line) == expected);
  }
}

TEST_CASE("named values are shared, ordered as listed, and no word is reserved", "[apps]") {
  CHECK(solutions_of("var a in {red, green}\nvar b in {Red, blue}\na == b") == 1);
  CHECK(solutions_of("var a, b in {mon, tue, wed}\na < b\nb in mon..tue") == 1);
  CHECK(solutions_of("var IN, OR in {rot, grün}\nIN != OR or OR in {grün}") == 3);
  CHECK(solutions_of("var p, q in {true, false}\nvar r in 0..1\np and not q or r") == 5);
  CHECK(solutions_of(
            "\xef\xbb\xbf```\r\nVAR x, X IN {1, 5}\r\n\r\nx\xc2\xa0≠ X // both\r\n```\r\n") == 2);
}

TEST_CASE("a fault in a problem has its line, its column and its cause", "[apps]") {
  const std::string deep = std::string(200, '(') + "x" + std::string(200, ')') + " == 1";
  std::string doubling = "x";
  for (int i = 0; i < 40; ++i) doubling = "(0 < " + doubling + " < 2)";
  const std::vector<std::pair<std::string, const char*>> faults{
      {"x ≠ speeed", "3:5: there is no variable or value 'speeed'; the nearest is 'speed'"},
      {"c == gren", "the nearest is 'green'"},
      {"c == 1", "3:6: '1' is a number, but a named value is needed here"},
      {"c + 1 == x", "3:1: 'c' stands for a named value, but a number is needed here"},
      {"x + 1", "3:1: this is a value and no statement"},
      {"2x == 4", "a product needs *"},
      {"x == 1.5", "numbers are whole"},
      {"x == (1 +\n 2", "3:6: this bracket is never closed"},
      {"x == 1)", "3:7: expected an operator or the end of the line, not ')'"},
      {"My problem", "a comment starts with #"},
      {"ab(x) == 1", "there is no function 'ab'; the nearest is 'abs'"},
      {"(x, speed) in {(1, 2), (3, 4, 5)}", "3:24: expected 2 values in round brackets"},
      {"var x in 1..2", "'x' is declared twice"},
      {"var y in 3..1", "no values at all"},
      {"var y in {1, red}", "all numbers, or all names"},
      {"var y in 1..x", "no variable in it"},
      {"var d in {green, red}\nc < d", "4:3: named values have no order here"},
      {"minimise x\nmaximize x", "an objective on line 3 already"},
      {"x == 9999999999999999999999", "at most 2^60"},
      {deep, "nest at most 100 deep"},
      {doubling, "more than 4000000 parts"}};
  for (const auto& [line, message] : faults) {
    CHECK_THROWS_WITH(problem_in("var x, speed in 1..9\nvar c in {red, green}\n" + line),
                      StartsWith("p.csp:") && ContainsSubstring(message));
  }
  CHECK_THROWS_WITH(problem_in("# nothing\n"), ContainsSubstring("declares no variable"));
}

TEST_CASE("the classics have their known answers under any pruning", "[apps]") {
  const support::Shell shell;
  for (const std::string flags : {"", " --strategy fc-cbj --var-order degree", " --consistency sac",
                                  " --consistency pc --strategy fc"}) {
    CAPTURE(flags);
    CHECK(shell.output("ferz solve --count " + classic("australia") + flags) == "18\n");
    CHECK(shell.output("ferz solve --count " + classic("two-two-four") + flags) == "7\n");
    CHECK_THAT(shell.output("ferz solve --all " + classic("zebra") + flags),
               ContainsSubstring("Japanese = 5\n") && ContainsSubstring("zebra = 5\n") &&
                   !ContainsSubstring("\n\n"));
    CHECK_THAT(shell.output("ferz solve " + classic("crossword") + flags),
               StartsWith("a1 = c\na2 = a\na3 = t\nb1 = o\nb3 = u\n"));
    const auto best =
        nlohmann::json::parse(shell.output("ferz solve --json " + classic("schedule") + flags));
    CHECK(best["status"] == "optimal");
    CHECK(best["objective"] == 11);
  }
}

TEST_CASE("solve names the lines that clash, and propagate shows what is left", "[apps]") {
  const support::Shell shell;
  shell.write("p.csp",
              "var x, y, z in 1..9\nvar c in {a, b}\nx < y\nz != 2\ny + 6 <= 9 and x != "
              "2\nminimise x * z\n");
  CHECK(shell.output("ferz propagate p.csp") ==
        "x = 1\ny in {2, 3}\nz in {1, 3..9}\nc in {a, b}\n");
  CHECK_THAT(shell.output("ferz solve p.csp --strategy bt --json"),
             ContainsSubstring(R"("z":1,"c":"a"},"objective":1,"bound":1)"));
  const auto outcome = shell.run("echo 'x > 1' | cat p.csp - | ferz solve -");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, EndsWith(":3: x < y\nferz: standard input:5: y + 6 <= 9 and x != "
                                   "2\nferz: standard input:7: x > 1\n"));
  CHECK_THAT(shell.refusal("ferz solve p.csp --consistency ac5"),
             ContainsSubstring("choose from ac1, ac3"));
  CHECK_THAT(shell.refusal("ferz study model p.csp --strategies lds"),
             ContainsSubstring("the goal first"));
}

TEST_CASE("a trace of FlatZinc has the variables, names and enums of the MiniZinc model",
          "[apps]") {
  const support::Shell shell;
  const std::string sample = support::read_file(FERZ_SOURCE_DIR "/tests/fuzz/samples/flatzinc/3");
  shell.write("m.fzn", sample.substr(0, sample.find('\f')));
  shell.write("m.ozn", sample.substr(sample.find('\f') + 1));
  CHECK(shell.output("ferz flatzinc m.fzn --count --strategy fc --trace t.jsonl") == "15\n");
  const auto head = nlohmann::json::parse(shell.output("head -1 t.jsonl"));
  CHECK(head["names"].dump() == R"(["a","f","paint[WA]","paint[NT]","paint[SA]","c","b"])");
  CHECK(head["values"][1].dump() == R"([[0,"false"],[1,"true"]])");
  CHECK(head["values"][2].dump() == R"([[1,"red"],[2,"green"],[3,"deep blue"]])");
}
