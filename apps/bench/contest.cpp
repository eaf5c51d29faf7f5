#include "apps/bench/contest.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include "problems/common/error.hpp"
#include "problems/common/text.hpp"

namespace ferz::bench {
namespace {

/// With one space before, between and after the words.
std::string words_of(std::string_view output) {
  return fmt::format(" {} ", fmt::join(split(output, " \t\r\n"), " "));
}

std::string lines_in(std::string_view output) {
  return std::to_string(std::count(output.begin(), output.end(), '\n'));
}

std::string summary(std::string_view output) {
  return output.size() <= 24 ? std::string(trim(output)) : lines_in(output) + " lines";
}

}  // namespace

double Entry::median_seconds() const {
  std::vector<double> times;
  times.reserve(runs.size());
  for (const Measurement& run : runs) times.push_back(run.seconds);
  std::sort(times.begin(), times.end());
  return (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
}

std::vector<Entry> run_contest(const Suite& suite, const std::string& instance,
                               const std::string& bin_folder, int repeat) {
  std::vector<Program> programs = suite.programs;
  std::erase_if(programs, [&](const Program& p) { return parse_integer(instance) > p.most; });
  std::vector<Entry> entries;
  for (Program& program : programs) {
    boost::replace_all(program.command, "{bin}", shell_word(bin_folder));
    boost::replace_all(program.command, "{file}", shell_word(instance));
    boost::replace_all(program.command, "{n}", instance);
    entries.push_back({suite.name, std::filesystem::path(instance).filename(), program.name});
  }

  const bool by_lines = suite.agreement == Agreement::line_count;
  std::string answer = by_lines ? lines_in(measure(programs.front().command, 1, false).output) : "";
  for (int round = 0; round < repeat; ++round) {
    for (std::size_t p = 0; p < programs.size(); ++p) {
      const bool discard = by_lines && p == 0;
      Measurement run = measure(programs[p].command, programs[p].copies, discard);
      if (answer.empty()) answer = run.output;
      if (!discard && words_of(run.output).find(words_of(answer)) == std::string::npos) {
        throw Error(fmt::format("{} {}: {} printed {}, which does not hold the answer {}",
                                suite.name, instance, programs[p].name, quote(run.output),
                                quote(answer)));
      }
      entries[p].answer = summary(answer);
      entries[p].runs.push_back({run.seconds, run.peak_mib, {}});
    }
  }
  for (Entry& entry : entries) entry.ratio = entry.median_seconds() / entries[0].median_seconds();
  return entries;
}

}  // namespace ferz::bench
