#include <nlohmann/json.hpp>

#include "tests/problems/timetable/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

TEST_CASE("ferz timetable solves, writes and checks", "[apps]") {
  const support::Shell shell;
  shell.write("f.ctt", timetable_samples::faculty);
  const auto solved = shell.run("ferz timetable f.ctt --output f.sol");
  CHECK(solved.out.empty());
  CHECK(solved.err == "ferz: cost 7, optimal\n");
  CHECK_THAT(shell.output("ferz timetable - --check f.sol <f.ctt"),
             StartsWith("valid: cost 7\n") && ContainsSubstring("isolated lectures"));
  const auto json =
      nlohmann::json::parse(shell.output("ferz timetable f.ctt --json --method search"));
  CHECK(json["status"] == "optimal");
  CHECK(json["cost"] == 7);
  CHECK(json["hard_violations"] == 0);
  CHECK(json["costs"]["room capacity"] == 5);
  CHECK(json["timetable"].size() == 5);
  shell.output("ferz timetable f.ctt --strategy fc --first-valid --trace t.jsonl");
  CHECK_THAT(shell.read("t.jsonl"), ContainsSubstring("Logic"));

  const auto wrong = shell.run("sed 1d f.sol | ferz timetable f.ctt --check - --json");
  CHECK(wrong.status == 1);
  CHECK(nlohmann::json::parse(wrong.out)["hard_violations"] == 1);
  CHECK_THAT(shell.refusal("head -n 15 f.ctt | ferz timetable -"), ContainsSubstring(":15: "));
  for (const char* arguments : {"", "missing.ctt", "- --check -", "f.ctt --output no/f.sol",
                                "f.ctt --method packed", "f.ctt --method local --strategy fc"}) {
    shell.refusal(std::string("ferz timetable ") + arguments);
  }
}

TEST_CASE("ferz exams solves and checks, and never prints a clash", "[apps]") {
  const support::Shell shell;
  shell.write("s.stu", timetable_samples::session);
  // At best 2, 3 and 4 fill the periods in turn, and 1 is two away from 2: 56 over four students.
  const auto json = nlohmann::json::parse(shell.output("ferz exams s.stu --periods 3 --json"));
  CHECK(json["cost"] == 14.0);
  CHECK(json["status"] == "optimal");
  CHECK_THAT(shell.output("ferz exams s.stu --periods 3 | ferz exams s.stu --periods 3 --check -"),
             StartsWith("valid: cost 14.0000\n"));
  const auto clash = shell.run("ferz exams s.stu --periods 3 --check -", "1 1\n2 1\n3 2\n4 3\n");
  CHECK(clash.status == 1);
  CHECK_THAT(clash.out, StartsWith("invalid: 0001 and 0002 clash in period 1"));

  shell.write("ring.stu", "1 2\n2 3\n3 4\n4 5\n5 1\n");
  CHECK(shell.run("ferz exams ring.stu --periods 2").status == 1);
  const auto stopped =
      shell.run("ferz exams ring.stu --periods 2 --method local --steps 500 --output r");
  CHECK(stopped.status == 3);
  CHECK(stopped.out.empty());
  CHECK(stopped.err ==
        "ferz: stopped by the step limit before a valid timetable was found\n"
        "ferz: next: give it longer with --time-limit\n");
  CHECK_FALSE(exists(shell.path("r")));

  // In periods 1, 3, 1, 3, 2, three pairs are two apart and two pairs are one: 56 over five.
  CHECK(shell.run("ferz exams ring.stu").err ==
        "ferz: 3 periods, the fewest possible; cost 11.2000, optimal\n");
  shell.write("s.crs", "0001 2\n0002 3\n0003 1\n");
  CHECK_THAT(shell.refusal("ferz exams s.stu --periods 3"),
             ContainsSubstring("s.stu:2: the exam 0004"));
}

TEST_CASE("the benchmark scores timetables", "[apps]") {
  const support::Shell shell;
  shell.write("f.ctt", timetable_samples::faculty);
  shell.write("s.stu", timetable_samples::session);
  const std::string bench = "ferz-bench --repeat 1 timetable --files f.ctt ";
  CHECK_THAT(shell.output(bench + "--validator 'echo $(($(wc -l <{answer}) + 2))' | tr -s ' '"),
             ContainsSubstring("total ferz 7"));
  CHECK_THAT(shell.run(bench + "--validator 'echo 8'").err,
             ContainsSubstring("validator says '8'"));
  CHECK_THAT(shell.run(bench + "--peer 'timetable:idle=true'").err,
             ContainsSubstring("idle printed no valid"));
  CHECK_THAT(shell.output("ferz-bench exams --repeat 2 --files s.stu --sizes 3 | tr -s ' '"),
             ContainsSubstring("total ferz 14"));
}
