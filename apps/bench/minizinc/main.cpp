// Runs MiniZinc models with Ferz and its peers, and has MiniZinc score each solution.

#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <filesystem>
#include <iostream>
#include <map>
#include <span>
#include <utility>

#include "apps/bench/measure.hpp"
#include "problems/common/detail/csv.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/common/files.hpp"

namespace ferz::bench {
namespace {

struct MiniZincRequest {
  std::string list;
  std::string models = ".";
  std::vector<std::string> peers;
  std::string flags;
  std::string checker = "minizinc --solver gecode -G std";
  int seconds = 10;
  std::string csv;
};

/// What `minizinc` printed.
struct Reply {
  /// optimal, feasible, sat, unsat, unknown or error.
  std::string status = "unknown";
  /// The last solution, as data.
  std::string solution;
  std::string objective;
  double seconds = 0;

  [[nodiscard]] bool closed() const {
    return status == "optimal" || status == "sat" || status == "unsat";
  }
};

Reply ask(const std::string& command, const std::string& files, int seconds) {
  const auto run = measure(fmt::format("{} --output-mode dzn --output-objective --time-limit {} {} "
                                       "2>/dev/null || echo =====ERROR=====",
                                       command, 1000 * seconds, files),
                           1, false);
  Reply reply{.seconds = run.seconds};
  std::string data;
  std::string objective;
  for (const auto line : split(run.output, "\n")) {
    if (line == "----------") {
      reply = {objective.empty() ? "sat" : "feasible", std::exchange(data, {}), objective,
               run.seconds};
    } else if (line == "==========") {
      if (!objective.empty()) reply.status = "optimal";
    } else if (line == "=====UNSATISFIABLE=====" || line == "=====ERROR=====") {
      reply.status = line == "=====ERROR=====" ? "error" : "unsat";
    } else if (line.starts_with("_objective = ")) {
      objective = split(line, " ;").back();
    } else {
      data += fmt::format("{}\n", line);
    }
  }
  return reply;
}

/// Whether the solution, given back as data, is one and has that objective.
std::string score(const MiniZincRequest& request, const std::string& files, const Reply& reply) {
  if (reply.status != "optimal" && reply.status != "feasible" && reply.status != "sat") return "";
  const auto data = std::filesystem::temp_directory_path() / fmt::format("ferz-{}.dzn", getpid());
  write_file(data, reply.solution);
  const Reply again = ask(request.checker, files + " " + shell_word(data), 60);
  std::filesystem::remove(data);
  if (again.status == "error" || again.status == "unknown") return "unchecked";
  return again.status != "unsat" && again.objective == reply.objective ? "right" : "WRONG";
}

/// Whether the checked solution of one solver shows that the other's proof is false.
bool refutes(const Reply& found, const Reply& proof, bool maximises) {
  if (proof.status == "unsat") return !found.solution.empty();
  if (proof.status != "optimal" || found.objective.empty()) return false;
  const auto lead = std::stoll(found.objective) - std::stoll(proof.objective);
  return maximises ? lead > 0 : lead < 0;
}

int compare_solvers(const MiniZincRequest& request, const std::filesystem::path& build) {
  const auto own = shell_word(build / "share/minizinc/solvers/ferz.msc");
  std::vector<std::pair<std::string, std::string>> solvers{
      {"ferz", fmt::format("minizinc --solver {} {}", own, request.flags)}};
  for (const auto& peer : request.peers) {
    const auto equals = peer.find('=');
    if (equals == std::string::npos) throw Error("--peer takes NAME=COMMAND");
    solvers.emplace_back(peer.substr(0, equals), peer.substr(equals + 1));
  }
  auto file = open_input(request.list);
  Lines lines(file, request.list);
  read_csv_row(lines, ',');
  std::string csv =
      csv_line({"model", "data", "solver", "status", "objective", "seconds", "check"});
  std::map<std::string, std::map<std::string, int>> tally;
  bool faulty = false;
  while (const auto row = read_csv_row(lines, ',')) {
    if (row->size() < 2) throw lines.error("a row needs a model and its data");
    const std::filesystem::path folder = request.models;
    const auto files = shell_word(folder / (*row)[0]) + " " + shell_word(folder / (*row)[1]);
    const auto shape =
        measure(solvers[0].second + " --model-interface-only " + files + " 2>/dev/null", 1, false);
    const bool maximises = shape.output.find(R"("method": "max")") != std::string::npos;
    std::vector<Reply> replies;
    replies.reserve(solvers.size());
    for (const auto& solver : solvers)
      replies.push_back(ask(solver.second, files, request.seconds));
    for (std::size_t s = 0; s < solvers.size(); ++s) {
      const Reply& reply = replies[s];
      auto check = score(request, files, reply);
      const auto beats = [&](const Reply& other) { return refutes(other, reply, maximises); };
      if (std::any_of(replies.begin(), replies.end(), beats)) check = "WRONG";
      faulty = faulty || (s == 0 && (check == "WRONG" || reply.status == "error"));
      auto& counts = tally[solvers[s].first];
      counts["closed"] += reply.closed() ? 1 : 0;
      ++counts[reply.status];
      ++counts[check];
      const auto line = csv_line({(*row)[0], (*row)[1], solvers[s].first, reply.status,
                                  reply.objective, fmt::format("{:.2f}", reply.seconds), check});
      std::cerr << line;
      csv += line;
    }
    if (!request.csv.empty()) write_file(request.csv, csv);
  }
  std::vector<Row> table{
      {"solver", "closed", "feasible", "unknown", "error", "unchecked", "WRONG"}};
  for (const auto& solver : solvers) {
    Row row{solver.first};
    for (const auto& column : std::span(table[0]).subspan(1)) {
      row.push_back(std::to_string(tally[solver.first][column]));
    }
    table.push_back(std::move(row));
  }
  std::cout << format_table(table);
  return faulty ? 1 : 0;
}

}  // namespace
}  // namespace ferz::bench

int main(int argc, char** argv) try {
  ferz::bench::MiniZincRequest request;
  CLI::App program("Runs MiniZinc models with Ferz and its peers, and checks every solution.",
                   "ferz-bench-minizinc");
  program.add_option("LIST", request.list, "A CSV file whose rows start with a model and its data")
      ->required();
  program.add_option("--models", request.models, "The folder that those paths start from");
  program.add_option("--peer", request.peers, "NAME=COMMAND, such as 'x=minizinc --solver x'")
      ->allow_extra_args(false);
  program.add_option("--flags", request.flags, "For Ferz, such as --flags=-f");
  program.add_option("--checker", request.checker, "Scores a solution")->capture_default_str();
  program
      .add_option("--seconds", request.seconds, "For each run, with its compilation (default: 10)")
      ->check(CLI::Range(1, 1'000'000));
  program.add_option("--csv", request.csv, "Write every run to this file");
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return program.exit(help);
  }
  const auto bin_folder = std::filesystem::canonical("/proc/self/exe").parent_path();
  return ferz::bench::compare_solvers(request, bin_folder.parent_path());
} catch (const std::exception& error) {
  std::cerr << "ferz-bench-minizinc: " << error.what() << '\n';
  return 2;
}
