// The benchmark of timetables from spreadsheets, and of FET's files against FET.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "apps/bench/measure.hpp"
#include "apps/bench/schools/invented.hpp"
#include "problems/common/detail/output.hpp"
#include "problems/common/detail/table.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/common/error.hpp"

namespace {

namespace fs = std::filesystem;
using ferz::bench::shell_word;

class SchoolBench {
 public:
  void add_flags(CLI::App& program) {
    program.add_option("FOLDER", folder_, "Where the invented files and the timetables go")
        ->required();
    program.add_option("--classes", classes_, "The size of the invented school")
        ->capture_default_str()
        ->check(CLI::Range(4, 1000));
    program.add_option("--exams", exams_, "The size of the invented session")
        ->capture_default_str()
        ->check(CLI::Range(100, 50'000));
    program.add_option("--seed", seed_, "For the invented files and for ferz");
    program.add_option("--time-limit", limit_, "In seconds, for each run")
        ->capture_default_str()
        ->check(CLI::Range(1, 100'000));
    auto* files = program.add_option("--files", files_, "FET files, in place of the invented ones")
                      ->check(CLI::ExistingFile);
    program.add_option("--fet", fet_, "The command of FET, such as fet-cl")->needs(files);
    files->needs("--fet");
  }

  void run() {
    ferz::make_folder(folder_ / "school");
    ferz::make_folder(folder_ / "session");
    fmt::print("{}", ferz::format_table(files_.empty() ? invented() : against_fet()));
  }

 private:
  /// Runs a command in a folder. Its output is its exit status.
  [[nodiscard]] static ferz::bench::Measurement run_in(const fs::path& folder,
                                                       const std::string& command) {
    auto run =
        ferz::bench::measure(fmt::format("cd {} && {{ {}; }} >log.txt 2>&1 </dev/null; echo $?",
                                         shell_word(folder), command),
                             1, false);
    run.output = std::string(ferz::trim(run.output));
    return run;
  }

  [[nodiscard]] std::string ferz(const std::string& arguments) const {
    const fs::path program = fs::read_symlink("/proc/self/exe").parent_path() / "ferz";
    return fmt::format("{} {} --threads 1 --seed {} --time-limit {}", shell_word(program),
                       arguments, seed_, limit_);
  }

  [[nodiscard]] std::vector<ferz::Row> invented() const {
    ferz::bench::invent_school(folder_ / "school", classes_, seed_);
    ferz::bench::invent_session(folder_ / "session", exams_, seed_);
    std::vector<ferz::Row> rows{{"work", "seconds", "MiB", "result"}};
    const auto add = [&](const char* work, const char* place, const std::string& command,
                         const std::string& check) {
      const auto run = run_in(folder_ / place, ferz(command));
      std::string said;
      auto log = ferz::open_input(folder_ / place / "log.txt");
      std::getline(log, said);
      const bool valid = run.output == "0" && run_in(folder_ / place, ferz(check)).output == "0";
      rows.push_back({work, fmt::format("{:.2f}", run.seconds), fmt::format("{:.0f}", run.peak_mib),
                      (valid ? "valid, " : "FAILED, ") + said.substr(said.find(' ') + 1)});
    };
    const std::string school = "timetable lessons.csv --periods 7 --rooms rooms.csv --rules ";
    add("school", "school", school + "rules.csv --first-valid --output week.csv",
        school + "rules.csv --check week.csv");
    add("repair", "school", school + "rules-later.csv --from week.csv --output later.csv",
        school + "rules-later.csv --check later.csv");
    const std::string session =
        "exams enrolments.csv --periods 45 --per-day 3 --rooms rooms.csv --rules rules.csv";
    add("exams", "session", session + " --first-valid --output exams.csv",
        session + " --check exams.csv");
    add("exams: load and score", "session", session + " --check exams.csv",
        session + " --check exams.csv");
    return rows;
  }

  /// FET ends with status 0 whatever happens. Its pages are switched off, since they take time.
  [[nodiscard]] std::string fet(const std::string& file) const {
    std::string command = fmt::format(
        "{} --inputfile={} --outputdir=fet --timelimitseconds={} --writetimetableconflicts=false",
        fet_, shell_word(file), limit_);
    for (const auto page : ferz::split(
             "statistics xml dayshorizontal daysvertical timehorizontal timevertical subgroups "
             "groups years teachers teachersfreeperiods rooms subjects activitytags activities")) {
      command += fmt::format(" --writetimetables{}=false", page);
    }
    return command + " | grep 'Simulation successful'";
  }

  [[nodiscard]] std::vector<ferz::Row> against_fet() const {
    std::vector<ferz::Row> rows{{"file", "ferz", "seconds", "fet", "seconds", "locked"}};
    std::array<double, 2> seconds{};
    std::array<int, 3> solved{};
    for (const std::string& name : files_) {
      const std::string file = fs::absolute(name);
      const auto ours = run_in(
          folder_, ferz("timetable " + shell_word(file) + " --first-valid --output locked.fet"));
      if (ours.output == "2") continue;
      const bool accepted = ours.output == "0" && run_in(folder_, fet("locked.fet")).output == "0";
      const auto theirs = run_in(folder_, fet(file));
      seconds = {seconds[0] + ours.seconds, seconds[1] + theirs.seconds};
      solved = {solved[0] + (ours.output == "0" ? 1 : 0),
                solved[1] + (theirs.output == "0" ? 1 : 0), solved[2] + (accepted ? 1 : 0)};
      rows.push_back({fs::path(name).filename(),
                      ours.output == "0"   ? "solved"
                      : ours.output == "1" ? "impossible"
                                           : "-",
                      fmt::format("{:.2f}", ours.seconds), theirs.output == "0" ? "solved" : "-",
                      fmt::format("{:.2f}", theirs.seconds),
                      ours.output != "0" ? ""
                      : accepted         ? "accepted"
                                         : "REFUSED"});
    }
    rows.push_back({fmt::format("{} supported", rows.size() - 1), std::to_string(solved[0]),
                    fmt::format("{:.2f}", seconds[0]), std::to_string(solved[1]),
                    fmt::format("{:.2f}", seconds[1]), std::to_string(solved[2])});
    return rows;
  }

  fs::path folder_;
  int classes_ = 40;
  int exams_ = 5000;
  std::uint64_t seed_ = 1;
  int limit_ = 60;
  std::vector<std::string> files_;
  std::string fet_;
};

}  // namespace

int main(int argc, char** argv) try {
  CLI::App program(
      "Times ferz on an invented school and exam session, or against FET on its files");
  SchoolBench bench;
  bench.add_flags(program);
  CLI11_PARSE(program, argc, argv);
  bench.run();
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputs("\n", stderr);
  return 2;
}
