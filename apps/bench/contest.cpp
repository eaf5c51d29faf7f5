#include "apps/bench/contest.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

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

/// Holds what the runs so far have answered, and throws Error at one that disagrees.
class Referee {
 public:
  Referee(Agreement agreement, std::string answer)
      : agreement_(agreement), answer_(std::move(answer)) {}

  /// Returns the answer in short.
  std::string judge(const Entry& entry, const std::string& output) {
    const auto where = fmt::format("{} {}: {}", entry.suite, entry.instance, entry.program);
    if (agreement_ == Agreement::colour_bounds) return judge_bounds(where, output);
    if (answer_.empty()) answer_ = output;
    if (words_of(output).find(words_of(answer_)) == std::string::npos) {
      throw Error(fmt::format("{} printed {}, which does not hold the answer {}", where,
                              quote(output), quote(answer_)));
    }
    return answer_.size() <= 24 ? std::string(trim(answer_)) : lines_in(answer_) + " lines";
  }

  [[nodiscard]] const std::string& answer() const { return answer_; }

 private:
  std::string judge_bounds(const std::string& where, const std::string& output) {
    const auto json = nlohmann::json::parse(output);
    const int colours = json.at("colours");
    const int bound = json.at("lower_bound");
    fewest_colours_ = std::min(fewest_colours_, colours);
    highest_bound_ = std::max(highest_bound_, bound);
    if (highest_bound_ > fewest_colours_) {
      throw Error(fmt::format("{} makes it {} colours against a bound of {}", where,
                              fewest_colours_, highest_bound_));
    }
    return colours == bound ? fmt::format("{} optimal", colours)
                            : fmt::format("{} to {}", bound, colours);
  }

  Agreement agreement_;
  std::string answer_;
  int fewest_colours_ = INT32_MAX;
  int highest_bound_ = 0;
};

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
  Referee referee(suite.agreement,
                  by_lines ? lines_in(measure(programs.front().command, 1, false).output) : "");
  for (int round = 0; round < repeat; ++round) {
    for (std::size_t p = 0; p < programs.size(); ++p) {
      const bool discard = by_lines && p == 0;
      const Measurement run = measure(programs[p].command, programs[p].copies, discard);
      entries[p].answer = discard ? referee.answer() : referee.judge(entries[p], run.output);
      entries[p].runs.push_back({run.seconds, run.peak_mib, {}});
    }
  }
  for (Entry& entry : entries) entry.ratio = entry.median_seconds() / entries[0].median_seconds();
  return entries;
}

}  // namespace ferz::bench
