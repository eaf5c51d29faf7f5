// Blocks, cycles, lunch and sites, and what a school is told when it does not work out.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "problems/timetable/detail/exam_rules.hpp"
#include "problems/timetable/detail/lesson_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace {

/// The times, such as "Mon 2", of the lessons that have this in some field.
std::multiset<std::string> times_of(const std::string& output, const std::string& wanted) {
  std::multiset<std::string> times;
  const auto answer = nlohmann::json::parse(output);
  for (const auto& lesson : answer["timetable"]) {
    if (std::count(lesson.begin(), lesson.end(), nlohmann::json(wanted)) > 0)
      times.insert(
          fmt::format("{} {}", lesson["day"].get<std::string>(), lesson["period"].get<int>()));
  }
  return times;
}

}  // namespace

TEST_CASE("the manual says of each rule what its definition says, and has no other", "[apps]") {
  const std::string manual = support::read_file(FERZ_SOURCE_DIR "/docs/reference/timetables.md");
  for (const auto& [heading, kinds] :
       {std::pair{"## Rules for lessons", ferz::timetable::detail::lesson_rule_kinds()},
        {"## Rules for exams", ferz::timetable::detail::exam_rule_kinds()}}) {
    const auto start = manual.find(heading);
    std::istringstream section(manual.substr(start, manual.find("\n## ", start) - start));
    std::string listed;
    for (std::string line; std::getline(section, line);)
      listed += line.starts_with("| `") ? line + '\n' : "";
    std::string defined;
    for (const auto& kind : kinds) defined += fmt::format("| `{}` | {} |\n", kind.name, kind.says);
    CHECK(listed == defined);
  }
}

TEST_CASE("the options of a block run together, and a subject may be in two blocks", "[apps]") {
  const support::Shell shell;
  // Seven blocks of three options fill the week, and would make 2187 groups of students.
  std::string lessons = "subject,teacher,class,per_week,block\n";
  for (int block = 1; block <= 7; ++block)
    lessons +=
        fmt::format("History,H,10A,2,{0}\nArt {0},A,10A,2,{0}\nMusic {0},M,10A,1,{0}\n", block);
  shell.write("l.csv", lessons + "Maths,T,10A,1\n");
  const std::string command = "ferz timetable l.csv --periods 3 --first-valid ";
  const std::string week = shell.output(command + "--json --output w.csv");
  CHECK(times_of(week, "H") == times_of(week, "A"));
  CHECK(std::ranges::includes(times_of(week, "Art 3"), times_of(week, "Music 3")));
  CHECK_FALSE(std::ranges::includes(times_of(week, "H"), times_of(week, "Maths")));
  CHECK_THAT(shell.output("ferz timetable l.csv --periods 3 --check w.csv"), StartsWith("valid"));
  shell.write("l.csv", lessons + "Maths,T,10A,2\n");
  CHECK_THAT(shell.run(command).err, ContainsSubstring("10A has 16 lessons and 15 free periods"));
  shell.write("l.csv", "subject,teacher,class,per_week,length,block\nA,a,C,2,2,X\nB,b,C,2,,x\n");
  CHECK_THAT(shell.refusal(command),
             ContainsSubstring("l.csv:3: the rows of a block need the same length"));
}

TEST_CASE("a rule can name the groups of one split, or the split", "[apps]") {
  const support::Shell shell;
  shell.write("l.csv",
              "subject,teacher,class,per_week\nHistory,T1,10A/one/History,2\nArt,T2,10A/one/Art,2\n"
              "History,T1,10A/two/History,2\nMusic,T3,10A/two/Music,2\n");
  shell.write("r.csv",
              "rule,class,subject,when\nsame start,10A/one/History+10A/one/Art,History+Art\n"
              "same start,10A/two,History+Music\nallowed,10A/one,,Mon\nallowed,10A/two,,Tue\n");
  const std::string week = shell.output("ferz timetable l.csv --periods 2 --rules r.csv --json");
  CHECK(times_of(week, "10A/one/History") == std::multiset<std::string>{"Mon 1", "Mon 2"});
  CHECK(times_of(week, "Music") == std::multiset<std::string>{"Tue 1", "Tue 2"});
}

TEST_CASE("a cycle has each week's lessons in it, on days of different lengths", "[apps]") {
  const support::Shell shell;
  shell.write("l.csv",
              "subject,teacher,class,per_week,per_cycle,week\nMaths,Ash,C,2\nArt,Elm,C,,1\nSport,"
              "Oak,C,1,,b\n");
  shell.write("r.csv", "rule,teacher,when,value\nmost days a week,Ash,,1\n");
  const std::string command =
      "ferz timetable l.csv --days Mon,Tue --periods 2,1 --cycle 2 --rules r.csv ";
  const std::string week = shell.output(command + "--json --output w.csv");
  CHECK(times_of(week, "Maths") ==
        std::multiset<std::string>{"Mon A 1", "Mon A 2", "Mon B 1", "Mon B 2"});
  CHECK(times_of(week, "Art") == std::multiset<std::string>{"Tue A 1"});
  CHECK(times_of(week, "Sport") == std::multiset<std::string>{"Tue B 1"});
  CHECK_THAT(shell.output(command + "--check w.csv"), StartsWith("valid"));
  for (const auto& [when, faults] :
       {std::pair{"Mon", 4}, {"Mon B", 2}, {"week A 1", 1}, {"Mon-Tue 2", 2}}) {
    shell.write("r.csv", fmt::format("rule,teacher,when\nunavailable,Ash,{}\n", when));
    CHECK(nlohmann::json::parse(
              shell.run(command + "--check w.csv --json").out)["hard_violations"] == faults);
  }
  CHECK_THAT(shell.refusal("ferz timetable l.csv --periods 2"),
             ContainsSubstring("l.csv:3: 'per_cycle' and 'week' need"));
  CHECK_THAT(shell.refusal("ferz timetable l.csv --periods 2,3"), ContainsSubstring("5 days"));
}

TEST_CASE("lunch floats and is no gap, and a change of site takes time", "[apps]") {
  const support::Shell shell;
  shell.write("l.csv",
              "subject,teacher,class,per_week,room\nMaths,Ash,C,2,Hall\nSport,Oak,C,2,Gym\n");
  shell.write("rooms.csv", "room,site\nHall,Town\nGym,Park\n");
  shell.write(
      "t.csv",
      "day,period,subject,teacher,class,room\nMon,1,Maths,Ash,C,Hall\nMon,2,Sport,Oak,C,Gym\n"
      "Mon,4,Maths,Ash,C,Hall\nMon,5,Sport,Oak,C,Gym\n");
  const std::string command =
      "ferz timetable l.csv --days Mon --periods 5 --rooms rooms.csv --rules r.csv --json ";
  // Each count was worked out from the timetable above.
  for (const auto& [rules, faults] : {std::pair{"lunch,,3-4", 0},
                                      {"lunch,,4-5", 1},
                                      {"lunch,C,2-4,2", 1},
                                      {"most gaps a day,C,,0", 1},
                                      {"most gaps a day,C,,0\nlunch,C,3-4", 0},
                                      {"travel", 2},
                                      {"travel,,,2", 3},
                                      {"travel,,2", 1},
                                      {"most site changes a day,,,1", 2}}) {
    CAPTURE(rules);
    shell.write("r.csv", fmt::format("rule,class,when,value\n{}\n", rules));
    CHECK(nlohmann::json::parse(shell.run(command + "--check t.csv").out)["hard_violations"] ==
          faults);
  }
  shell.write("r.csv", "rule,subject,when\ntravel\npinned,Maths,Mon 1\n");
  CHECK(times_of(shell.output(command), "Sport") == std::multiset<std::string>{"Mon 4", "Mon 5"});
  shell.write("r.csv", "rule,when\ntravel\nlunch,1-2\n");
  CHECK(nlohmann::json::parse(shell.run(command).out)["clashing_rules"].size() == 2);
}

TEST_CASE("a special room keeps its price under a class's preferred rooms", "[apps]") {
  const support::Shell shell;
  shell.write("l.csv", "subject,teacher,class,per_week,room\nFrench,Ash,C,1\nSport,Oak,C,1,Gym\n");
  shell.write("rooms.csv", "room\nGym\nHome\n");
  shell.write(
      "t.csv",
      "day,period,subject,teacher,class,room\nMon,1,French,Ash,C,Gym\nMon,2,Sport,Oak,C,Gym\n");
  for (const auto& [whose, cost] : {std::pair{"C,", 1}, {",French", 0}}) {
    shell.write("r.csv",
                fmt::format("rule,class,subject,room\npreferred rooms,{},Gym+Home\n", whose));
    CHECK_THAT(
        shell.output(
            "ferz timetable l.csv --periods 2 --rooms rooms.csv --rules r.csv --check t.csv"),
        StartsWith(fmt::format("valid: cost {}\n", cost)));
  }
}

TEST_CASE("counting names everyone who has too many doubles, and counts no break as free",
          "[apps]") {
  const support::Shell shell;
  shell.write("l.csv",
              "subject,teacher,class,per_week,length\nA,T1,,22,2\nB,T2,,20,2\nC,T3,,24,2\n");
  shell.write("r.csv", "rule,teacher,value,when\nmost periods a day,all,5\n");
  const std::string command = "ferz timetable l.csv --periods 8 --rules r.csv";
  CHECK_THAT(shell.run(command).err,
             ContainsSubstring(
                 "T1 has 11 doubles, and with 5 periods a day there is time for only 10; the "
                 "time is also too short for T3\nferz:   r.csv:2: most periods a day") &&
                 ContainsSubstring("\nferz: next: loosen that rule"));
  shell.write("r.csv", "rule,teacher,value,when\nbreak,,,Fri 7-8\nunavailable,T1,,Mon-Wed\n");
  CHECK_THAT(shell.run(command).err,
             ContainsSubstring("T1 has 22 periods of lessons and 14 free periods"));
}

TEST_CASE("a repair lists every change, and its page marks what moved", "[apps]") {
  const support::Shell shell;
  shell.write("l.csv", "subject,teacher,class,per_week\nMaths,Elm,C,1\nArt,Oak,C,1\n");
  shell.write(
      "t.csv",
      "day,period,subject,teacher,class\nMon,1,Maths,Ash,C\nMon,2,Art,Oak,C\nTue,1,Latin,Fir,C\n");
  shell.write("r.csv", "rule,teacher,when\nallowed,Oak,Wed 1\n");
  const auto outcome = shell.run(
      "ferz timetable l.csv --periods 2 --rules r.csv --from t.csv --output t.csv --output t.html "
      "--times 8:30-9:15,9:20-10:05");
  CHECK_THAT(outcome.err, StartsWith("ferz: 1 move, and 2 other changes\n"
                                     "ferz:   Art (C, Oak) moves from Mon 2 to Wed 1\n"
                                     "ferz:   Maths (C) is now taught by Elm, in place of Ash\n"
                                     "ferz:   Latin (C, Fir) at Tue 1 is dropped (t.csv:4)\n"));
  CHECK_THAT(shell.read("t.csv"), ContainsSubstring("Wed,1,Art"));
  CHECK_THAT(shell.read("t.html"), ContainsSubstring("Art</bdi></strong> <em>moved</em>") &&
                                       !ContainsSubstring("Maths</bdi></strong> <em>") &&
                                       ContainsSubstring("<small>09:20"));
}

TEST_CASE("when a limit comes first, the old week stays, and a rule to relax is found", "[apps]") {
  const support::Shell shell;
  std::string lessons = "subject,teacher,class,per_week\n";
  for (int i = 0; i < 25; ++i) lessons += fmt::format("S{0},T{0},C{1},4\n", i / 5, i % 5);
  shell.write("l.csv", lessons);
  const std::string command = "ferz timetable l.csv --periods 4 --method local --threads 1 ";
  shell.output(command + "--first-valid --output old.csv");
  // T0 teaches in every period, which no count that is made beforehand sets against this rule.
  shell.write("r.csv", "rule,teacher,value\nmost periods in a row,T0,3\nmost gaps a day,all,2\n");
  const auto outcome =
      shell.run(command + "--rules r.csv --steps 30000 --from old.csv --json --output new.csv");
  CHECK(outcome.status == 3);
  const auto answer = nlohmann::json::parse(outcome.out);
  CHECK(answer["unplaced"].size() == 5);
  CHECK(answer["moves"].size() == 5);
  CHECK(answer["relaxed"]["rules"] ==
        nlohmann::json{"r.csv:2: most periods in a row, teacher T0, 3"});
  CHECK(answer["relaxed"]["faults"].size() == 5);
  CHECK_THAT(outcome.err, ContainsSubstring("that timetable is in new.relaxed.csv"));
  CHECK_THAT(shell.output("ferz timetable l.csv --periods 4 --check new.relaxed.csv"),
             StartsWith("valid"));
}

TEST_CASE("CSV in another encoding is refused with advice, and then read", "[apps]") {
  const support::Shell shell;
  shell.write("l.csv", "subject;teacher;class;per_week\nFranzösisch;Müller;9A;1\n");
  const std::string clean = shell.output("ferz timetable l.csv --periods 1");
  for (const std::string encoding : {"windows-1252", "utf-16"}) {
    shell.output("iconv -f utf-8 -t " + encoding + " l.csv >o.csv");
    CHECK_THAT(shell.refusal("ferz timetable o.csv --periods 1"),
               ContainsSubstring("--encoding " + encoding));
    CHECK(shell.output("ferz timetable o.csv --periods 1 --encoding " + encoding) == clean);
  }
  CHECK_THAT(shell.refusal("ferz timetable o.csv --periods 1 --encoding ascii"),
             ContainsSubstring("o.csv:1: "));
  CHECK_THAT(shell.refusal("ferz timetable o.csv --periods 1 --encoding x"),
             ContainsSubstring("unknown encoding"));
}
