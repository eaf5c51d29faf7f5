#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace {

/// A folder with a small school in it.
class SchoolFolder : public support::Shell {
 public:
  explicit SchoolFolder(
      const std::string& lessons = "Maths,Ash,A,3,,\nArt,Elm,A,2,2,Studio\nMaths,Ash,B,2,,\n") {
    write("l.csv", "subject,teacher,class,per_week,length,room\n" + lessons);
  }

  /// The command for three days of four periods under these rules.
  [[nodiscard]] std::string with(const std::string& rules) const {
    write("r.csv", "rule,teacher,class,subject,room,when,value,weight\n" + rules + "\n");
    return "ferz timetable l.csv --days Mon,Tue,Wed --periods 4 --rules r.csv ";
  }
};

const std::string example_school = "cp " FERZ_SOURCE_DIR "/docs/examples/school/* .";
const std::string example_command =
    "ferz timetable lessons.csv --periods 6 --rooms rooms.csv --rules rules.csv ";

}  // namespace

TEST_CASE("each rule of a school finds its own fault in a timetable", "[apps]") {
  const SchoolFolder school;
  school.write(
      "t.csv",
      "day,period,subject,teacher,class,room\nMon,1,Maths,Ash,A,\nMon,4,Maths,Ash,A,\nTue,4,Maths,"
      "Ash,A,\n"
      "Tue,2,Art,Elm,A,Studio\nTue,3,Art,Elm,A,Studio\nMon,2,Maths,Ash,B,\nWed,1,Maths,Ash,B,\n");
  // Each count was worked out from the timetable above.
  const std::vector<std::pair<std::string, int>> cases{
      {"days between,,,Maths,,,,", 1},
      {"days between,,,Maths,,,2,", 4},
      {"unavailable,Ash,,,,Mon,,", 3},
      {"unavailable,,,,Studio,Tue 3,,", 1},
      {"break,,,,,3,,", 1},
      {"pinned,,A,Maths,,Mon 1+Wed 2,,", 1},
      {"allowed,,,Maths,,Monday-Tuesday 1 to 2,,", 3},
      {"Preferred,,B,,,\"Mon 1, 2\",,hard", 1},
      {"most gaps a day,,,,,,0,", 3},
      {"max gaps per week,,A,,,,1,", 1},
      {"most gaps a week,,A,,,,0,\nbreak,,A,,,Mon 2-3,,", 0},
      {"start early,,,,,,,", 2},
      {"start early,,all,,,,1,", 0},
      {"least periods a day,,B,,,,2,", 2},
      {"most periods a day,all,,,,,2,", 1},
      {"most periods a day,,,Maths,,,1,", 1},
      {"most days a week,Ash,,,,,2,", 1},
      {"most periods in a row,,A,,,,2,", 1},
      {"consecutive,,,Art+Maths,,,,", 0},
      {"consecutive,,,Maths+Art,,,,", 1},
      {"same start,,,Maths,,,,", 2},
      {"rooms,,B,,Studio,,,", 4}};
  for (const auto& [rule, count] : cases) {
    CAPTURE(rule);
    const auto outcome = school.run(school.with(rule) + "--check t.csv --json");
    INFO(outcome.err);
    CHECK(outcome.status == (count == 0 ? 0 : 1));
    CHECK(nlohmann::json::parse(outcome.out)["hard_violations"] == count);
  }
  CHECK_THAT(
      school.output(school.with("most gaps a day,,A,,,,0,5") + "--check t.csv"),
      StartsWith(
          "valid: cost 11\nsoft: A has 2 gaps on Mon (r.csv:2: most gaps a day, class A, 0)\n"));
  CHECK_THAT(school.run("sed 's/Tue,3/Wed,3/' t.csv | " + school.with("") + "--check -").out,
             ContainsSubstring("is not part of 2 periods in a row"));
}

TEST_CASE("a faulty school is refused with the line and the nearest name", "[apps]") {
  const SchoolFolder school;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"unavailable,Ahs,,,,Mon,,", "r.csv:2: there is no teacher 'Ahs'; the nearest is 'Ash'"},
      {"unavailible,Ash,,,,Mon,,", "the nearest is 'unavailable'"},
      {"break,,,,,Thu 1,,", "there is no day 'Thu'"},
      {"break,,,,,5,,", "the periods of a day are 1 to 4"},
      {"break,,,,,46390,,", "a spreadsheet's serial for a date; write '1 to 3'"},
      {"break,,,,,,,", "needs a time"},
      {"most gaps a day,,,,Studio,,1,", "takes nothing in the column 'room'"},
      {"most gaps a day,,,,,,,", "needs something in the column 'value'"},
      {"rooms,,,Art,Study,,,", "the nearest is 'Studio'"},
      {"break,,,,,1,,high", "a weight is a number"},
      {"pinned,,B,Art,,Mon 1,,", "no lesson has"},
      {"pinned,,B,Maths,Studio,Mon 1,,", "take no room"}};
  for (const auto& [rule, message] : cases)
    CHECK_THAT(school.refusal(school.with(rule)), ContainsSubstring(message));
  CHECK_THAT(school.refusal("ferz timetable l.csv"), ContainsSubstring("--periods is needed"));
  CHECK_THAT(school.refusal(school.with("") + "--output r.csv"),
             ContainsSubstring("would replace"));
  CHECK_THAT(school.refusal(school.with("") + "--calendars c --times 9:00-10:00"),
             ContainsSubstring("a day has 4 periods"));
}

TEST_CASE("an impossible school is told why", "[apps]") {
  const SchoolFolder school;
  const auto why = [&](const std::string& rules) {
    const auto outcome = school.run(school.with(rules));
    CHECK(outcome.status == 1);
    CHECK(outcome.out.empty());
    return outcome.err;
  };
  CHECK(why("unavailable,Elm,,,,Wed,,\nunavailable,Ash,,,,Mon-Tue,,") ==
        "ferz: no valid timetable exists: Ash has 5 lessons and 4 free periods\nferz:   r.csv:3: "
        "unavailable, teacher Ash, Mon-Tue\nferz:   lessons: l.csv:2, l.csv:4\n"
        "ferz: next: loosen that rule, or give it a weight so that it is only a wish, or change "
        "those lessons\n");
  CHECK_THAT(
      why("days between,,A,Maths,,,2,"),
      ContainsSubstring("[l.csv:2] has 3 lessons to be 2 days apart, and the days allow only 2"));
  CHECK_THAT(
      why("most periods a day,Ash,,,,,1,"),
      ContainsSubstring("Ash has 5 lessons, and with 1 period a day there is time for only 3"));
  CHECK_THAT(why("unavailable,,,,Studio,all,,"),
             ContainsSubstring("must be in Studio, with 0 free periods"));
  const std::string clash =
      why("pinned,,A,Maths,,Mon 1,,\nbreak,,,,,Wed 4,,\npinned,,B,Maths,,Mon 4,,\nmost gaps a "
          "day,Ash,,,,,1,\nmost periods a day,all,,,,,2,");
  CHECK_THAT(clash, ContainsSubstring("these rules clash") && ContainsSubstring("r.csv:2") &&
                        !ContainsSubstring("r.csv:3") && ContainsSubstring("r.csv:4") &&
                        ContainsSubstring("r.csv:5") && ContainsSubstring("r.csv:6"));
}

TEST_CASE("without a proof, the limit gives a partial timetable that replaces nothing", "[apps]") {
  const SchoolFolder school(
      "One,P+Q,,5,,\nTwo,Q+R,,5,,\nThree,R+S,,5,,\nFour,S+T,,5,,\nFive,T+P,,5,,\n");
  const std::string command = school.with("") + "--method local --steps 300 ";
  const auto partial = school.run(command);
  CHECK(partial.status == 3);
  CHECK_THAT(partial.out, StartsWith("day,period,subject,teacher,class,room,unplaced\n,,"));
  CHECK_THAT(partial.err,
             ContainsSubstring("PARTIAL: 1 of 25 lessons") && ContainsSubstring(" is busy in "));
  const auto verdict =
      nlohmann::json::parse(school.run(school.with("") + "--check - --json", partial.out).out);
  CHECK(verdict["violations"]["clashes"] == 0);
  CHECK(verdict["violations"]["placement"] == 1);
  school.write("week.html", "old");
  school.run(command + "--output week.html");
  CHECK(school.read("week.html") == "old");
  CHECK_THAT(school.read("week.partial.html"), ContainsSubstring("This timetable is partial"));
}

TEST_CASE("groups of one split meet at once, and those of different splits never do", "[apps]") {
  CHECK(SchoolFolder("French,F,9/French,12,,\nGerman,G,9/German,12,,\n")
            .run("ferz timetable l.csv --days a,b,c --periods 4")
            .status == 0);
  const SchoolFolder crossed("French,F,9/language/French,7,,\nSport,S,9/sport/boys,6,,\n");
  CHECK_THAT(crossed.run(crossed.with("")).err,
             ContainsSubstring("9/language/French with 9/sport/boys has 13 lessons"));
}

TEST_CASE("any part of a valid timetable can be pinned, and a repair lists its moves", "[apps]") {
  const support::Shell shell;
  shell.output(example_school);
  shell.output(example_command + "--first-valid --output week.csv");
  for (const char* rows : {"1", "NR % 2", "NR % 3 == 0", "/^Wed/"}) {
    CAPTURE(rows);
    shell.output(
        std::string("cp rules.csv all.csv && awk -F, 'NR > 1 && ") + rows +
        R"( { print "pinned," $4 "," $5 "," $3 "," $6 "," $1 " " $2 }' week.csv >pins.csv && cat pins.csv >>all.csv)");
    shell.output(
        "ferz timetable lessons.csv --periods 6 --rooms rooms.csv --rules all.csv --first-valid "
        "--seed 5 --steps 200000 --output pinned.csv");
    CHECK(shell.output(std::string("awk 'NR > 1 && ") + rows +
                       "' week.csv | grep -cvxFf pinned.csv || true") == "0\n");
  }
  CHECK(shell.output(example_command + "--from week.csv") == shell.read("week.csv"));
  shell.output(
      "echo 'unavailable,T. Elm,,,,'$(grep -m1 T..Elm week.csv | cut -d, -f1) >>rules.csv");
  const auto repair = nlohmann::json::parse(
      shell.output(example_command + "--from week.csv --output new.csv --steps 5000 --json"));
  CHECK_FALSE(repair["moves"].empty());
  CHECK(repair["moves"].size() < 12);
  int periods = 0;
  for (const auto& move : repair["moves"]) periods += move["length"].get<int>();
  CHECK(std::stoi(shell.output("grep -cvxFf week.csv new.csv")) <= periods);
  shell.output(example_command + "--check new.csv");
}

TEST_CASE("odd names stay text, and read back", "[apps]") {
  const SchoolFolder school("=1+1,=1+1,<b>,2,,@x\n\"a,b;\"\"c\"\"\",../é,C++,1,,\n");
  const std::string command = school.with("unavailable,=1+1,,,,Mon-Tue,,");
  const std::string csv =
      school.output(command +
                    "--calendars ics --output t.csv --start-date 2027-01-06 --weeks 2 --times "
                    "8:00-8:45,9:00-9:45,10:00-10:45,11:00-11:45 && cat t.csv");
  CHECK_THAT(csv, ContainsSubstring(",'=1+1,'=1+1,<b>,'@x\n"));
  CHECK(school.output(command + "--from t.csv") == csv);
  CHECK(school.output("LC_ALL=C ls ics") ==
        "class-C__.ics\nclass-_b_.ics\nroom-_x.ics\nteacher-_1_1.ics\nteacher-___é.ics\n");
  CHECK_THAT(school.read("ics/class-C__.ics"), ContainsSubstring("SUMMARY:a\\,b\\;\"c\" C++\r\n"));
  CHECK_THAT(school.read("ics/teacher-_1_1.ics"),
             ContainsSubstring("DTSTART:20270106T") &&
                 ContainsSubstring("4500\r\nRRULE:FREQ=WEEKLY;COUNT=2\r\n"));
}

TEST_CASE("the benchmark solves its invented school and session", "[slow]") {
  const std::string table =
      support::Shell().output("ferz-bench-schools out --classes 12 --exams 200");
  CHECK_THAT(table, ContainsSubstring("moves") && !ContainsSubstring("FAILED"));
}
