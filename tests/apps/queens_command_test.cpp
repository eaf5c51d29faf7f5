#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

TEST_CASE("ferz queens answers in each form", "[apps]") {
  const support::Shell shell;
  CHECK(shell.output("ferz queens 1") == "1\n");
  CHECK(shell.output("ferz queens 8") == "1 5 8 6 3 7 2 4\n");
  CHECK(shell.output("ferz queens 8 --method search") == "1 5 8 6 3 7 2 4\n");
  CHECK(shell.output("ferz queens 8 --first --value-order max") == "1 5 8 6 3 7 2 4\n");
  CHECK(shell.output("ferz queens 4 --all") == "2 4 1 3\n3 1 4 2\n");
  CHECK(shell.output("ferz queens 8 --all --var-order dom") == shell.output("ferz queens 8 --all"));
  CHECK(shell.output("ferz queens 8 --limit 2") == "1 5 8 6 3 7 2 4\n1 6 8 3 7 4 2 5\n");
  CHECK(shell.output("ferz queens 8 --count --unique") == "12\n");
  CHECK(shell.output("ferz queens 3 --count") == "0\n");
  CHECK(shell.output("ferz queens --place c1 4 --chess") == "c1 a2 d3 b4\n");
  CHECK(shell.output("ferz queens 4 --block 1,2 --board") ==
        ". x Q .\nQ . . .\n. . . Q\n. Q . .\n");
  CHECK(shell.output("ferz queens 010 --count") == "724\n");
  CHECK(shell.output("ferz queens 8 --svg b.svg >/dev/null; grep -c '<use' b.svg") == "8\n");
  CHECK(shell.output("ferz queens 200 --threads 1") == shell.output("ferz queens 200 --threads 4"));
  CHECK_THAT(shell.output("ferz --version"), ContainsSubstring("SIMD: "));
  CHECK_THAT(shell.output("ferz queens --help"), ContainsSubstring("Examples:"));
}

TEST_CASE("ferz queens prints JSON", "[apps]") {
  const support::Shell shell;
  const auto count = nlohmann::json::parse(shell.output("ferz queens 8 --count --json"));
  CHECK(count["count"] == "92");
  CHECK(count["status"] == "solved");
  CHECK(count["stats"]["method"] == "packed");
  const auto last = nlohmann::json::parse(shell.output("ferz queens 4 --all --json | tail -n 1"));
  CHECK(last["solution"].dump() == "[3,1,4,2]");
  CHECK(last["stats"]["method"] == "packed");
  CHECK(nlohmann::json::parse(shell.run("ferz queens 3 --json").out)["status"] == "infeasible");
}

TEST_CASE("ferz queens checks answers", "[apps]") {
  const support::Shell shell;
  CHECK(shell.output("ferz queens 300 | ferz queens 300 --check -") == "valid\n");
  const auto wrong = shell.run("ferz queens 4 --check -", "1 4 2 3\n");
  CHECK(wrong.status == 1);
  CHECK_THAT(wrong.out, ContainsSubstring("b3 and c4"));
  CHECK(shell.run("ferz queens 4 --check -", "2 4 1\n").status == 1);
  CHECK(shell.run("ferz queens 4 --check - --block b1", "2 4 1 3\n").status == 1);
  CHECK_THAT(shell.refusal("ferz queens 4 --check missing.txt"), ContainsSubstring("missing.txt"));
}

TEST_CASE("ferz queens refuses bad usage in one line", "[apps]") {
  const support::Shell shell;
  for (const char* arguments : {"",
                                "0",
                                "-3",
                                "eight",
                                "8.5",
                                "99999999999999999999",
                                "2000000000",
                                "8 --place i1",
                                "8 --block 0,1",
                                "8 --place d",
                                "8 --place a1 --block a1",
                                "8 --count --all",
                                "8 --first --all",
                                "8 --unique",
                                "8 --count --board",
                                "8 --limit 0",
                                "8 --threads 0",
                                "8 --time-limit -1",
                                "8 --time-limit nan",
                                "8 --method magic",
                                "8 --strategy magic",
                                "8 --method packed --strategy fc",
                                "100 --count --method packed",
                                "8 --svg no/b.svg",
                                "8 --nonsense",
                                "8 >/dev/full"}) {
    shell.refusal(std::string("ferz queens ") + arguments);
  }
  CHECK_THAT(shell.refusal("ferz queens 8 --place a1 --place c3"), ContainsSubstring("a1 and c3"));
}

TEST_CASE("ferz queens exits as documented when it has no answer", "[apps]") {
  const support::Shell shell;
  for (const char* command : {"ferz queens 2", "ferz queens 3 --all", "ferz queens 4 --place a1"}) {
    const auto outcome = shell.run(command);
    CHECK(outcome.status == 1);
    CHECK(outcome.out.empty());
  }
  for (const char* command :
       {"ferz queens 20 --count --time-limit 0.05", "ferz queens 30 --count --time-limit 0.05",
        "ferz queens 20 --count --unique --method search --time-limit 0.05",
        "ferz queens 60 --first --time-limit 0.05",
        "timeout --foreground --preserve-status -s INT 1 ferz queens 30 --count"}) {
    CAPTURE(command);
    const auto outcome = shell.run(command);
    CHECK(outcome.status == 3);
    CHECK(outcome.out.empty());
  }
  const auto piped = shell.run("ferz queens 20 --all | head -n 1");
  CHECK(piped.status == 0);
  CHECK(piped.err.empty());
}

TEST_CASE("ferz queens solves and completes huge boards", "[apps]") {
  const support::Shell shell;
  shell.output("ferz queens 20000 | tr ' ' '\\n' | awk 'NR % 7 { print NR \",\" $1 }' >given");
  const std::string board = "ferz queens 20000 --placed given --block 7,7 ";
  CHECK(shell.output(board + "--seed 1 | " + board + "--check -") == "valid\n");
  CHECK(shell.run("ferz queens 20000 --seed 1 | " + board + "--check -").status == 1);
  CHECK(shell.run("seq 20000 | ferz queens 20000 --check - | tail -n 1").out ==
        "invalid: and 18999 more\n");
  CHECK(shell.output("ferz queens 8 --method local | ferz queens 8 --check -") == "valid\n");
  CHECK(shell.output("ferz queens 4 --placed - --count", "b1\n") == "1\n");
  CHECK(shell.run("ferz queens 3 --method local --steps 1000").status != 0);
  for (const char* arguments :
       {"5001 --count", "1449 --count --unique", "5001 --first", "5001 --board",
        "5001 --method search", "20000001", "8 --method local --count", "8 --placed missing"}) {
    shell.refusal(std::string("ferz queens ") + arguments);
  }
}

TEST_CASE("ferz queens takes a torus and knights' moves", "[apps]") {
  const support::Shell shell;
  CHECK(shell.output("ferz queens 13 --torus --count") == "4524\n");
  CHECK(shell.output("ferz queens 7 --torus --count --unique") == "1\n");
  CHECK(shell.output("ferz queens 7 --torus --count --place d4") == "4\n");
  CHECK(shell.output("ferz queens 5 --torus --first") == "1 3 5 2 4\n");
  CHECK(shell.output("ferz queens 5 --torus --all --place b1 --var-order dom") ==
        "2 4 1 3 5\n2 5 3 1 4\n");
  CHECK(shell.output("ferz queens 12 --knights --count") == "156\n");
  CHECK(shell.output("ferz queens 10 --knights --all --unique") == "3 6 9 1 4 7 10 2 5 8\n");
  CHECK(shell.run("ferz queens 6 --torus").status == 1);

  const std::string both = "ferz queens 13 --torus --knights ";
  CHECK(shell.output(both + "--place e3 | " + both + "--place e3 --check -") == "valid\n");
  CHECK_THAT(shell.run("ferz queens 4 --torus --check -", "2 4 1 3").out,
             ContainsSubstring("b1 and a3") || ContainsSubstring("b1 and c4"));
  CHECK_THAT(shell.run("ferz queens 4 --knights --check -", "2 4 1 3").out,
             ContainsSubstring("b1 and d2 attack each other as knights"));
  CHECK_THAT(shell.refusal(both + "--place a1 --place l13"), ContainsSubstring("as knights"));
  CHECK_THAT(shell.refusal("ferz queens 5001 --torus"), ContainsSubstring("5000"));
  CHECK_THAT(shell.refusal(both + "--trace t.html"), ContainsSubstring("--trace"));
}
