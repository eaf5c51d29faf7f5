// Runs Ferz and its peers side by side.

#include <algorithm>
#include <iostream>
#include <map>

#include "apps/bench/contest.hpp"
#include "apps/bench/plots.hpp"
#include "apps/bench/program.hpp"
#include "csp/packed/simd.hpp"
#include "problems/common/csv.hpp"
#include "problems/common/detail/output.hpp"

namespace ferz::bench {
namespace {

struct Request {
  std::vector<std::string> names;
  std::vector<std::int64_t> sizes;
  std::vector<std::string> files;
  std::vector<std::string> peers;
  std::vector<std::string> validators;
  std::optional<double> seconds;
  int repeat = 3;
  std::string csv;
  std::string plots;

  void add_flags(CLI::App& program);
  int run();
};

Suite& find_suite(std::vector<Suite>& all, const std::string& name) {
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Suite& suite) { return suite.name == name; });
  if (found == all.end()) throw Error("unknown suite '" + name + "'; --help lists them");
  return *found;
}

void add_peer(std::vector<Suite>& all, const std::string& peer) {
  const auto colon = peer.find(':');
  const auto equals = peer.find('=');
  if (equals == std::string::npos || colon > equals) throw Error("--peer takes SUITE:NAME=COMMAND");
  find_suite(all, peer.substr(0, colon))
      .programs.push_back({peer.substr(colon + 1, equals - colon - 1), peer.substr(equals + 1)});
}

std::vector<Instance> instances_of(const Suite& suite, const Request& request) {
  std::vector<Instance> instances;
  if (!suite.sizes.empty()) {
    for (const auto size : request.sizes.empty() ? suite.sizes : request.sizes) {
      instances.push_back({"", std::to_string(size)});
    }
    return instances;
  }
  if (request.files.empty()) throw Error(suite.name + " needs --files");
  if (suite.file_has_size && request.sizes.size() != request.files.size()) {
    throw Error(suite.name + " needs one of --sizes for each of --files");
  }
  for (std::size_t i = 0; i < request.files.size(); ++i) {
    instances.push_back(
        {request.files[i], suite.file_has_size ? std::to_string(request.sizes[i]) : ""});
  }
  return instances;
}

std::string csv_of(const std::vector<Entry>& entries) {
  std::string text =
      csv_line({"suite", "instance", "program", "run", "seconds", "peak_mib", "answer"});
  for (const Entry& entry : entries) {
    int number = 0;
    for (const Measurement& run : entry.runs) {
      text += csv_line({entry.suite, entry.instance, entry.program, std::to_string(++number),
                        fmt::format("{:.6f}", run.seconds), fmt::format("{:.1f}", run.peak_mib),
                        run.output});
    }
  }
  return text;
}

std::string table_of(const std::vector<Entry>& entries) {
  std::vector<Row> rows{{"suite", "instance", "program", "median s", "ratio", "MiB", "answer"}};
  std::map<std::pair<std::string, std::string>, double> totals;
  for (const Entry& entry : entries) {
    double peak = 0;
    for (const Measurement& run : entry.runs) peak = std::max(peak, run.peak_mib);
    rows.push_back({entry.suite, entry.instance, entry.program,
                    fmt::format("{:.4f}", entry.median_seconds()),
                    fmt::format("{:.2f}", entry.ratio), fmt::format("{:.0f}", peak), entry.answer});
    if (entry.cost) totals[{entry.suite, entry.program}] += *entry.cost;
  }
  for (const auto& [key, total] : totals) {
    rows.push_back({key.first, "total", key.second, "", "", "", fmt::format("{:.6g}", total)});
  }
  return format_table(rows);
}

/// Says so wherever a SIMD target is slower than the next narrower one.
void warn_of_slow_targets(const std::vector<Entry>& entries) {
  for (std::size_t wide = 0; wide + 1 < csp::simd_targets().size(); ++wide) {
    if (entries[wide].ratio <= entries[wide + 1].ratio) continue;
    std::cerr << entries[wide].program << " is SLOWER than " << entries[wide + 1].program << '\n';
  }
}

void Request::add_flags(CLI::App& program) {
  std::vector<Row> listing{{"Suites:", ""}};
  for (const Suite& suite : suites()) listing.push_back({"  " + suite.name, suite.about});
  program.add_option("suites", names, "What to run (default: all that need no files)");
  program.add_option("--sizes", sizes, "In place of the usual sizes")->delimiter(',');
  cli::reads(program.add_option("--files", files, "The instances of a suite that runs on files"))
      ->check(CLI::ExistingFile);
  program.add_option("--peer", peers, "SUITE:NAME=COMMAND, with {n} or {file} in it")
      ->allow_extra_args(false);
  program
      .add_option("--validator", validators,
                  "A COMMAND with {file} and {answer} whose last word must be a timetable's cost")
      ->allow_extra_args(false);
  program.add_option("--seconds", seconds, "In place of the usual time limit, {seconds}")
      ->check(CLI::PositiveNumber);
  program.add_option("--repeat", repeat, "Runs of each, with {seed} from 1 (default: 3)")
      ->check(CLI::Range(1, 10'000));
  cli::writes(program.add_option("--csv", csv, "Write every run to this file"), cli::csv_output());
  cli::fills(program.add_option("--plots", plots, "Draw time against N in this folder"), ".svg");
  program.footer(format_table(listing) + R"(
A ratio is a program's median time over that of Ferz. A timetable's answer is its mean cost.

Example:
  ferz-bench count --sizes 16,17 --peer 'count:mine=./my-counter {n}' --csv runs.csv)");
}

int Request::run() {
  std::vector<Suite> all = suites();
  for (const auto& peer : peers) add_peer(all, peer);
  for (Suite& suite : all) {
    suite.seconds = seconds.value_or(suite.seconds);
    suite.scorers.insert(suite.scorers.end(), validators.begin(), validators.end());
  }
  if (!plots.empty()) make_folder(plots);
  if (names.empty()) {
    if (!sizes.empty()) throw Error("name the suites that --sizes is for");
    for (const Suite& suite : all) {
      if (!suite.sizes.empty()) names.push_back(suite.name);
    }
  }
  for (const auto& name : names) instances_of(find_suite(all, name), *this);

  std::vector<Entry> entries;
  for (const auto& name : names) {
    const Suite& suite = find_suite(all, name);
    for (const auto& instance : instances_of(suite, *this)) {
      std::cerr << name << ' ' << (instance.file.empty() ? instance.size : instance.file) << '\n';
      const auto more = run_contest(suite, instance, repeat);
      if (suite.widest_first) warn_of_slow_targets(more);
      entries.insert(entries.end(), more.begin(), more.end());
      if (!csv.empty()) write_file(csv, csv_of(entries));
    }
    if (!plots.empty()) write_plots(suite, entries, plots);
  }
  std::cout << table_of(entries);
  return 0;
}

}  // namespace
}  // namespace ferz::bench

int main(int argc, char** argv) {
  return ferz::bench::run_program<ferz::bench::Request>(
      "ferz-bench", "Times Ferz and its peers in turn, and checks that their answers agree.", argc,
      argv);
}
