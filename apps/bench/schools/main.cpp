// The benchmark of timetables from spreadsheets, and of FET's files against FET.

#include "apps/bench/program.hpp"
#include "apps/bench/schools/fet.hpp"
#include "apps/bench/schools/invented.hpp"
#include "problems/common/detail/output.hpp"

namespace ferz::bench {
namespace {

/// Times one run of `ferz`, and gives its row of the table. `check` are the arguments that score
/// it.
Row timed_row(const char* work, const Trial& trial, const std::string& arguments,
              const std::string& check) {
  const auto run = trial.run_ferz(arguments);
  std::string said;
  std::getline(open_input(trial.folder / "log.txt"), said);
  const bool valid = run.output == "0" && trial.run_ferz(check).output == "0";
  return {work, fmt::format("{:.2f}", run.seconds), fmt::format("{:.0f}", run.peak_mib),
          (valid ? "valid, " : "FAILED, ") + said.substr(said.find(' ') + 1)};
}

class SchoolBench {
 public:
  void add_flags(CLI::App& program) {
    program.add_option("FOLDER", trial_.folder, "Where the invented files and the timetables go")
        ->required();
    program.add_option("--classes", classes_, "The size of the invented school")
        ->capture_default_str()
        ->check(CLI::Range(4, 1000));
    program.add_option("--exams", exams_, "The size of the invented session")
        ->capture_default_str()
        ->check(CLI::Range(100, 50'000));
    program.add_option("--seed", trial_.seed, "For the invented files and for ferz");
    program.add_option("--time-limit", trial_.seconds, "In seconds, for each run")
        ->capture_default_str()
        ->check(CLI::Range(1, 100'000));
    auto* files = program.add_option("--files", files_, "FET files, in place of the invented ones")
                      ->check(CLI::ExistingFile);
    program.add_option("--fet", fet_, "The command of FET, such as fet-cl")->needs(files);
    files->needs("--fet");
  }

  [[nodiscard]] int run() const {
    make_folder(trial_.folder);
    std::cout << format_table(files_.empty() ? invented() : compare_with_fet(trial_, fet_, files_));
    return 0;
  }

 private:
  [[nodiscard]] Trial in_new_folder(const char* name) const {
    Trial trial = trial_;
    trial.folder /= name;
    make_folder(trial.folder);
    return trial;
  }

  [[nodiscard]] std::vector<Row> invented() const {
    const Trial school = in_new_folder("school");
    const Trial session = in_new_folder("session");
    invent_school(school.folder, classes_, trial_.seed);
    invent_session(session.folder, exams_, trial_.seed);
    const std::string week = "timetable lessons.csv --periods 7 --rooms rooms.csv --rules ";
    const std::string exams =
        "exams enrolments.csv --periods 45 --per-day 3 --rooms rooms.csv --rules rules.csv";
    const std::string scoring = exams + " --check exams.csv";
    // Each run reads what the one before it wrote.
    return {{"work", "seconds", "MiB", "result"},
            timed_row("school", school, week + "rules.csv --first-valid --output week.csv",
                      week + "rules.csv --check week.csv"),
            timed_row("repair", school, week + "rules-later.csv --from week.csv --output later.csv",
                      week + "rules-later.csv --check later.csv"),
            timed_row("exams", session, exams + " --first-valid --output exams.csv", scoring),
            timed_row("exams: load and score", session, scoring, scoring)};
  }

  Trial trial_;
  int classes_ = 40;
  int exams_ = 5000;
  std::vector<std::string> files_;
  std::string fet_;
};

}  // namespace
}  // namespace ferz::bench

int main(int argc, char** argv) {
  return ferz::bench::run_program<ferz::bench::SchoolBench>(
      "ferz-bench-schools",
      "Times Ferz on an invented school and exam session, or against FET on its files.", argc,
      argv);
}
