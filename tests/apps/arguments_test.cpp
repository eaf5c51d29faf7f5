// What all subcommands share: unknown words, the files that they name, and FERZ_SIMD.

#include "csp/packed/simd.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace {

/// A folder with one input of each kind.
class Inputs : public support::Shell {
 public:
  Inputs() {
    write("g.col", "p edge 2 1\ne 1 2\n");
    write("p", "1...........4...\n");
    write("q", "b1\n");
    write("l.csv", "class,subject,teacher,per_week\n1A,Art,Kay,2\n");
    write("e.csv", "student,exam\ns,a\ns,b\n");
    output("ferz study queens 4 --csv runs >/dev/null; ln -s g.col soft; ln g.col hard; mkdir d");
    output("cp runs d/time.svg");
  }
  [[nodiscard]] std::string state() const { return output("find * -type f | sort | xargs cksum"); }
};

}  // namespace

TEST_CASE("no output replaces an input or another output, under any name", "[apps]") {
  const Inputs inputs;
  const std::string before = inputs.state();
  for (const char* command :
       {"colour g.col --svg g.col", "colour g.col --dot d/../g.col", "colour g.col --svg soft",
        "colour soft --dot hard", "colour - --svg hard <g.col", "sudoku p --svg p",
        "sudoku p --regions q --svg q", "queens 4 --placed q --svg ./q",
        "colour g.col --colours 2 --count --checkpoint g.col",
        "study colour g.col --colours 2 --csv soft", "study sudoku p --html p",
        "study plot runs --html runs", "study plot d/time.svg --plots d",
        "timetable l.csv --periods 2 --output l.csv", "exams e.csv --periods runs --output runs",
        "timetable l.csv --periods 2 --from l.csv --output l.csv",
        "timetable l.csv --periods 2 --check e.csv --output e.csv"}) {
    CHECK_THAT(inputs.refusal(std::string("ferz ") + command),
               ContainsSubstring("would replace the input file"));
  }
  for (const char* command :
       {"colour g.col --svg x --dot ./x", "study queens 4 --html x.html --trace d/../x.html",
        "study queens 4 --csv x --plots x/", "study queens 4 --html new/time.svg --plots new",
        "colour g.col --svg q >>q"}) {
    CHECK_THAT(inputs.refusal(std::string("ferz ") + command),
               ContainsSubstring("would both write"));
  }
  CHECK(inputs.state() == before);
}

TEST_CASE("outputs may share a device or a folder, and a repair its old timetable", "[apps]") {
  const Inputs inputs;
  inputs.output("ferz colour g.col --svg /dev/null --dot /dev/null");
  inputs.output("ferz study queens 4 --plots new --html new/index.html --csv new/runs.csv");
  CHECK_THAT(inputs.read("new/index.html"), ContainsSubstring("<svg"));
  const std::string week = "ferz timetable l.csv --periods 2 --output week.csv";
  inputs.output(week + " && " + week + " --from week.csv");
  CHECK_THAT(inputs.read("week.csv"), ContainsSubstring("Art"));
}

TEST_CASE("the name of a format that is not written is refused", "[apps]") {
  const Inputs inputs;
  const std::string before = inputs.state();
  CHECK_THAT(inputs.refusal("ferz timetable l.csv --periods 2 --output week.PDF"),
             ContainsSubstring("cannot write .pdf; it writes CSV (.csv), a page (.html)"));
  for (const char* command :
       {"exams e.csv --output x.ods", "exams e.csv --output x.fet", "queens 4 --svg x.png",
        "colour g.col --dot x.svg", "study queens 4 --csv x.xlsx", "study queens 4 --html x.pdf"}) {
    CHECK_THAT(inputs.refusal(std::string("ferz ") + command), ContainsSubstring("; it writes "));
  }
  CHECK(inputs.state() == before);
  CHECK(inputs.run("ferz exams e.csv --output exams.v2").status == 0);
}

TEST_CASE("an empty word is not the name of a file, nor an absent flag", "[apps]") {
  const support::Shell shell;
  for (const std::string flag : {"--placed", "--svg", "--check"}) {
    CHECK_THAT(shell.refusal("ferz queens 8 " + flag + " ''"),
               ContainsSubstring(flag + " needs the name of a file"));
  }
}

TEST_CASE("an unknown word is named, with the nearest real one", "[apps]") {
  const support::Shell shell;
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"queens 8 --cuont", "'ferz queens' has no flag '--cuont'; the nearest is --count"},
           {"queens --strateg fc 8", "'--strateg'; the nearest is --strategy"},
           {"queens 8 --time=3", "'--time'; the nearest is --time-limit"},
           {"queens 8 -count", "'-count'; the nearest is --count"},
           {"colour --colour 3 g --count", "'--colour'; the nearest is --colo"},
           {"timetable --perods", "'--perods'; the nearest is --periods"},
           {"study queens 4 --CSV x",
            "'ferz study queens' has no flag '--CSV'; the nearest is --csv"},
           {"--verison", "the nearest is --version"},
           {"--count queens 8", "--count is a flag only after 'ferz queens'"},
           {"queen 8 --count", "no subcommand 'queen'; the nearest is queens"},
           {"study sudoko p", "no subcommand 'sudoko'; the nearest is sudoku"},
           {"queens -3", "N must be a whole number"}}) {
    CHECK_THAT(shell.refusal("ferz " + arguments), ContainsSubstring(message));
  }
}

TEST_CASE("FERZ_SIMD chooses among the machine's targets, and refuses any other", "[apps]") {
  const support::Shell shell;
  const auto targets = csp::simd_targets();
  for (const std::string_view name : targets) {
    const std::string target(name);
    const std::string with = "t=" + target + "; export FERZ_SIMD=${t,,}; ";
    CHECK_THAT(shell.output(with + "ferz --version"), EndsWith(target + ")\n"));
    CHECK(shell.output(with + "ferz queens 11 --count") == "2680\n");
  }
  CHECK_THAT(shell.output("FERZ_SIMD= ferz --version"), ContainsSubstring(std::string(targets[0])));
  const std::string foreign = targets[0].starts_with("NEON") ? "avx2" : "neon";
  for (const std::string& name : {foreign, std::string("fast")}) {
    CHECK_THAT(shell.refusal("FERZ_SIMD=" + name + " ferz colour absent"),
               ContainsSubstring("FERZ_SIMD is '" + name + "', but this processor"));
  }
}

TEST_CASE("a limit ends a huge board while its model is being built", "[apps]") {
  const auto outcome = support::Shell().run("ferz queens 20000000 --time-limit 0 --json");
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.out, StartsWith(R"({"status":"unknown","n":20000000,)"));
  CHECK(outcome.err == "ferz: stopped by the time limit before a solution was found\n");
}

TEST_CASE("--plan prints what would run, and neither solves nor writes", "[apps]") {
  const Inputs inputs;
  inputs.write("ring", "a b\nb c\nc d\nd e\ne a\n");
  inputs.write("m.fzn", "var 1..9: x; var 1..9: y; constraint int_lt(x, y); solve maximize x;");
  const std::string before = inputs.state();
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"queens 20 --count", "20 variables: packed, split and join"},
           {"queens 8 --svg x.svg", "packed, frontier kernel"},
           {"queens 1000 --json", R"({"plan":"goal: solve)"},
           {"sudoku p", "lanes kernel"},
           {"colour ring", "are 2 colours enough for 5 vertices?"},
           {"colour ring --colours 3 --count", "orders brelaz and min"},
           {"timetable l.csv --periods 2 --output w.csv --calendars new", "breakout"},
           {"exams e.csv --periods 3", "breakout"},
           {"flatzinc m.fzn -p 2", "restarts, 2 threads"}}) {
    CHECK_THAT(inputs.output("ferz " + arguments + " --plan"), ContainsSubstring(words));
  }
  CHECK(inputs.state() == before);
}
