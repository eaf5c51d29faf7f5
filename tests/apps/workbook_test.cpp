// The files in `workbooks` were saved by LibreOffice, openpyxl and XlsxWriter, but for vast.ods.

#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace {

struct WorkbookFolder : support::Shell {
  WorkbookFolder() { output("cp " FERZ_SOURCE_DIR "/tests/apps/workbooks/* ."); }
};

}  // namespace

TEST_CASE("a template has a timetable, whose workbook reads back", "[apps]") {
  const support::Shell shell;
  for (const std::string command : {"ferz timetable ", "ferz exams "}) {
    shell.output("rm -f *.xlsx; " + command + "--template in.xlsx");
    CHECK_THAT(shell.refusal(command + "--template in.xlsx"), ContainsSubstring("in.xlsx exists"));
    const auto made =
        shell.run(command + "in.xlsx --first-valid --output out.xlsx --output out.csv");
    CHECK_THAT(made.err, StartsWith("ferz: cost "));
    CHECK(shell.output(command + "in.xlsx --check out.xlsx") ==
          shell.output(command + "in.xlsx --check out.csv"));
    CHECK_THAT(shell.refusal(command + "in.xlsx --output in.xlsx"), ContainsSubstring("in.xlsx"));
    CHECK_THAT(shell.refusal(command + "out.xlsx"), ContainsSubstring("no sheet is named"));
  }
}

TEST_CASE("names stay text in a workbook", "[apps]") {
  const support::Shell shell;
  shell.write("l.csv", "subject,teacher,class,per_week\n=1+1,007,1-3,1\n<a>&,1e3,_x0041_,1\n");
  shell.output("ferz timetable l.csv --periods 1 --output w.xlsx");
  CHECK_THAT(shell.output("ferz timetable l.csv --periods 1 --check w.xlsx"), StartsWith("valid"));
}

TEST_CASE("dates, times, percentages and formulas are read from both formats", "[apps]") {
  const WorkbookFolder folder;
  folder.write("t.csv", "exam,period\nBiology,1\nAlgebra,3\nAlgebra (+25%),3\n1+1x,2\n");
  for (const std::string file : {"session.xlsx", "session.ods"}) {
    const auto outcome = folder.run("ferz exams " + file + " --check t.csv --output t.html");
    CHECK(outcome.status == 0);
    CHECK(outcome.err == "ferz: " + file + ": the sheet 'Scratch' is not read\n");
    CHECK_THAT(folder.read("t.html"), ContainsSubstring("Wed 5 May 2027, 09:00–11:30") &&
                                          ContainsSubstring("Mon 3 May 2027, 09:00–10:30"));
  }
}

TEST_CASE("a text in several fonts or lines is read whole", "[apps]") {
  const WorkbookFolder folder;
  for (const std::string file : {"rich.xlsx", "rich.ods"}) {
    CHECK_THAT(folder.output("ferz timetable --periods 2 " + file),
               ContainsSubstring(",Maths,Ash,9A,") && ContainsSubstring(",Art,Elm Tree,9A,"));
  }
}

TEST_CASE("a fault in a workbook has its sheet and its cell", "[apps]") {
  const WorkbookFolder folder;
  CHECK_THAT(folder.refusal("ferz timetable inline.xlsx --periods 2"),
             ContainsSubstring("inline.xlsx[Sheet1]:D3: 'per_week' must be"));
  CHECK_THAT(folder.refusal("ferz exams no-results.xlsx"),
             ContainsSubstring("[Enrolments]:5: the formula in column 4"));
  CHECK_THAT(folder.refusal("head -c 3000 rich.xlsx >cut.xlsx; ferz exams cut.xlsx"),
             ContainsSubstring("damaged"));
  CHECK_THAT(folder.refusal("ferz exams vast.ods"), ContainsSubstring("at most 10000000 cells"));
}
