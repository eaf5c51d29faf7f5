#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace {

/// A folder with four exams in it: A, B and C share a student, and D has three of its own.
class ExamFolder : public support::Shell {
 public:
  ExamFolder() {
    write("e.csv", "student,exam\ns1,A\ns1,B\ns1,C\ns2,A\ns3,D\ns4,D\ns5,D\ns1,A\n");
    write("p.csv",
          "period,date,start,end\nFa,2027-05-07,9:00,12:00\nFp,7 May "
          "2027,14:00,15:00\nMa,10.5.2027,9:00,12:00\nTa,2027-05-11,9:00,12:00\n");
    write("rooms.csv", "room,seats\nHall,4\nNook,1\n");
  }

  [[nodiscard]] std::string with(
      const std::string& rules,
      const std::string& options = "--periods p.csv --rooms rooms.csv") const {
    write("r.csv", "rule,exam,other,student,room,when,value,days,weight\n" + rules + "\n");
    return "ferz exams e.csv --rules r.csv " + options + " ";
  }
};

}  // namespace

TEST_CASE("each rule of a session finds its own fault in a timetable", "[apps]") {
  const ExamFolder session;
  session.write("t.csv", "exam,period,room\nA,Fa,Hall\nB,Fp,Hall\nC,Ma,Nook\nD,Fp,Hall\n");
  const std::vector<std::pair<std::string, int>> cases{{"", 0},
                                                       {"pinned,A,,,,Ma", 1},
                                                       {"pinned,C,,,Hall,Ma", 1},
                                                       {"barred,all,,,,2027-05-07", 3},
                                                       {"unavailable,,,s2,,Fa-Ma", 1},
                                                       {"unavailable,,,,Nook,Ma", 1},
                                                       {"allowed,A+B,,,,day 4", 2},
                                                       {"rooms,C,,,Hall", 1},
                                                       {"own room,B", 1},
                                                       {"length,all,,,,,90", 2},
                                                       {"same time,B+D", 0},
                                                       {"same time,A,D", 1},
                                                       {"different times,B+D", 1},
                                                       {"before,A,B+C", 0},
                                                       {"after,A,C", 1},
                                                       {"before,C+B+A", 3},
                                                       {"most exams a day,,,,,,1", 1},
                                                       {"most exams in days,,,,,,2,3", 0},
                                                       {"most exams in days,,,s1,,,2,4", 1},
                                                       {"spread,,,,,,1", 1}};
  for (const auto& [rule, count] : cases) {
    CAPTURE(rule);
    const auto outcome = session.run(session.with(rule) + "--check t.csv --json");
    INFO(outcome.err);
    CHECK(nlohmann::json::parse(outcome.out)["hard_violations"] == count);
  }
  // A and B are one period apart, and the weekend puts C five after B.
  CHECK_THAT(session.output(session.with("spread,,,,,,,,2") + "--check t.csv"),
             StartsWith("valid: cost 34\n"));
  CHECK_THAT(session.run("sed s/D,Fp/D,Fa/ t.csv | " + session.with("") + "--check -").out,
             StartsWith("invalid: A and D do not fit together in the 4 seats of room Hall"));
  session.output(session.with("length,A,,,,,100") + "--check t.csv --calendars ics");
  CHECK_THAT(
      session.read("ics/student-s2.ics"),
      ContainsSubstring(
          "DTSTART:20270507T090000\r\nDTEND:20270507T104000\r\nSUMMARY:A\r\nLOCATION:Hall\r\n"));
}

TEST_CASE("without --periods a session takes the fewest that its rules allow", "[apps]") {
  const ExamFolder session;
  const auto periods = [&](const std::string& rules, const std::string& options) {
    const auto answer = nlohmann::json::parse(
        session.output(session.with(rules, options) + "--json --output t.csv"));
    CHECK(answer["lower_bound"] == answer["periods"]);
    session.output(session.with(rules, options) + "--check t.csv");
    return answer["periods"];
  };
  CHECK(periods("", "") == 3);
  CHECK(periods("before,C,D\nafter,C,A+B", "") == 4);
  CHECK(periods("own room,all\nrooms,all,,,Hall", "--rooms rooms.csv") == 4);
  CHECK(periods("pinned,D,,,,9", "") == 9);
  CHECK(periods("most exams a day,,,,,,1", "--per-day 3") == 7);
  const auto never = session.run(session.with("same time,A+B", ""));
  CHECK(never.status == 1);
  CHECK_THAT(never.err, ContainsSubstring("r.csv:2: same time, exam A+B"));
}

TEST_CASE("a session is repaired, or told what is wrong with it", "[apps]") {
  const ExamFolder session;
  session.write("t.csv", "exam,period,room\nA,1,\nB,2,\nC,3,\nD,2,\nGone,1,\n");
  const auto repair = session.run(session.with("barred,B,,,,2", "--periods 4 --from t.csv"));
  CHECK(repair.out == "exam,period,room\nA,1,\nD,2,\nC,3,\nB,4,\n");
  CHECK_THAT(repair.err,
             ContainsSubstring("t.csv:6: Gone") &&
                 ContainsSubstring(
                     "1 move, and 1 other change\nferz:   B moves from period 2 to period 4\n"));
  CHECK_THAT(session.run(session.with("", "--periods 2")).err,
             ContainsSubstring("s1 has 3 exams and 2 free periods"));
  CHECK_THAT(session.refusal(session.with("most exams a day,,,,,,1", "--periods 4")),
             ContainsSubstring("--per-day"));
  CHECK_THAT(session.refusal(session.with("pinned,A,,,,Mo")),
             ContainsSubstring("r.csv:2: there is no period 'Mo'; the nearest is 'Ma'"));
  session.write("rooms.csv", "room,seats\nHall,2\nTotal,4\n");
  CHECK_THAT(session.run(session.with("")).err,
             ContainsSubstring("D [e.csv:6] needs 3 seats, and the largest room has 2"));
  session.write("p.csv", "date\n05/06/2027\n06/06/2027\n07/06/2027\n");
  CHECK_THAT(session.refusal(session.with("", "--periods p.csv")),
             ContainsSubstring("p.csv:2: it is not clear whether"));
  session.write("p.csv", "date\n05/06/2027\n06/06/2027\n13/06/2027\n");
  CHECK_THAT(session.output(session.with("", "--periods p.csv --json")),
             ContainsSubstring("2027-06-05"));
}

TEST_CASE("a session's files are read as spreadsheets and chats leave them", "[apps]") {
  const ExamFolder session;
  session.write("rooms.csv", "```csv\nroom,seats,site\nHall,4,North\nTotal,4,\n```\n");
  session.write("p.csv",
                "date,start,end\n46510,0.375,0.5\n46510.625,,17:00\nTue 5 May 2027,0.25,\n");
  const auto outcome =
      session.run(session.with("pinned,A,,,,46512\nbefore,B,C") + "--calendars ics");
  CHECK(outcome.status == 0);
  CHECK_THAT(
      outcome.err,
      StartsWith("ferz: p.csv:2: '46510' in the column 'date' is taken to be a spreadsheet's "
                 "serial for Mon 3 May 2027, 09:00\n"
                 "ferz: p.csv:4: 'Tue 5 May 2027' in the column 'date' is taken to be Wed 5 May "
                 "2027, 06:00\n"
                 "ferz: rooms.csv:4: 'Total' is taken to be a total, and its row is not read\n"
                 "ferz: rooms.csv:2: the column 'site' is not read\n"));
  CHECK(session.output("ls ics | grep room") == "room-Hall.ics\n");
  CHECK(
      session.output("grep -E 'DTSTART|SUMMARY' ics/student-s1.ics | cut -d: -f2 | tr -d '\\r'") ==
      "20270503T090000\nB\n20270503T150000\nC\n20270505T060000\nA\n");
}

TEST_CASE("a note below the rooms does not become a room in silence", "[apps]") {
  const ExamFolder session;
  session.write("rooms.csv", "room,seats\nHall,4\n\nSource: the office\n");
  CHECK_THAT(session.run(session.with("")).err,
             StartsWith("ferz: rooms.csv:4: the room 'Source: the office' has no seats given"));
}

TEST_CASE("a saved session reads back without a warning, whatever its exams are called", "[apps]") {
  const support::Shell shell;
  shell.write("e.csv", "student,exam\nAsh,Total\nAsh,# 2\nAsh,---\n");
  shell.output("ferz exams e.csv --output t.csv");
  const auto again = shell.run("ferz exams e.csv --check t.csv");
  CHECK(again.status == 0);
  CHECK(again.err.empty());
  const auto partial = shell.run("ferz exams e.csv --periods 3 --time-limit 0");
  CHECK(partial.status == 3);
  CHECK(shell.run("ferz exams e.csv --periods 3 --check -", partial.out).err.empty());
  CHECK(shell.run("sed '1s/$/,notes/' t.csv | ferz exams e.csv --check -").err ==
        "ferz: standard input:1: the column 'notes' is not read\n");
}

TEST_CASE("a large exam is split over rooms, and everyone gets a seat of their own", "[apps]") {
  const ExamFolder session;
  std::string enrolments = "id,name,exam,extra time\n";
  for (int i = 1; i <= 9; ++i)
    enrolments += fmt::format("{:03},N{},A,{}\n", i, i / 2, i == 9 ? "25%" : "");
  session.write("e.csv", enrolments + "002,N1,B\n003,N1,C\n");
  session.write("rooms.csv", "room,seats\nHall,5\nLoft,3\nNook,1\n");
  const std::string command =
      session.with("length,all,,,,,60\nsame time,B+C\nextra time rooms,,,,Nook");
  session.output(command + "--output t.csv --output t.html --seating s.csv");
  // The two who are called N1 are two students, so B and C can be at one time.
  CHECK(session.output("grep ,A s.csv | cut -d, -f2- | sort") ==
        "Hall,1,A (1 of 2),N0,001\nHall,2,A (1 of 2),N1,002\nHall,3,A (1 of 2),N1,003\nHall,4,A (1 "
        "of 2),N2,004\n"
        "Hall,5,A (1 of 2),N2,005\nLoft,1,A (2 of 2),N3,006\nLoft,2,A (2 of 2),N3,007\n"
        "Loft,3,A (2 of 2),N4,008\nNook,1,A (+25%),N4,009\n");
  CHECK(session.output("grep ^A t.csv | cut -d, -f2 | sort -u | wc -l") == "1\n");
  CHECK_THAT(session.read("t.html"), ContainsSubstring("N4 (009)") && ContainsSubstring("10:15"));
  CHECK_THAT(session.output(command + "--check t.csv"), StartsWith("valid"));
  // With its extra quarter, the exam is longer than that period.
  CHECK(session.run(session.with("length,all,,,,,60\npinned,A,,,,Fp")).status == 1);
  CHECK_THAT(session.refusal(session.with("barred,,,N1,,Fa")),
             ContainsSubstring("several students are called"));
  CHECK(session.run(session.with("barred,,,N0+002,,Fa")).status == 0);
  session.write("e.csv", enrolments + "009,N4,B,25\n");
  CHECK_THAT(session.refusal(session.with("")), ContainsSubstring("e.csv:11: write extra time as"));
}

TEST_CASE("invigilators get even loads, within their limits", "[apps]") {
  const ExamFolder session;
  session.write("t.csv", "exam,period,room\nA,Fa,Hall\nB,Fp,Hall\nC,Ma,Nook\nD,Ta,Hall\n");
  session.write("i.csv", "name,unavailable,most duties\nX\nY,\"Fp, Ma\"\nZ,,1\n");
  const std::string duties = "--invigilators i.csv --check t.csv --duties d.csv";
  const std::string loads = "tail -n +2 d.csv | cut -d, -f3 | sort | tr -d '\\n'";
  session.output(session.with("invigilators,,,,,,2") + duties);
  CHECK(session.output(loads) == "XXYYZ");
  CHECK(session.output("grep -cE '^(Fp|Ma).*Y' d.csv || true") == "0\n");
  session.write("i.csv", "name\nX\nY\n");
  CHECK_THAT(session.run(session.with("invigilators,,,,,,1") + duties).err,
             ContainsSubstring("no invigilator is left for 1 of 7 duties") &&
                 ContainsSubstring("Ta, in Hall"));
  CHECK(session.output(loads) == "XXXYYY");
}
