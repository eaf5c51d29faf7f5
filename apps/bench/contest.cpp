#include "apps/bench/contest.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>

#include "problems/common/detail/output.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/common/error.hpp"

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

/// Throws Error if the timetable is invalid, or the scorers differ on its cost.
double timetable_cost(const Entry& entry, const std::vector<std::string>& scorers,
                      const std::string& timetable) {
  const auto close = [](std::FILE* open) { static_cast<void>(std::fclose(open)); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::tmpfile(), close);
  if (!file || write_all(fileno(file.get()), timetable) != 0) {
    throw Error("cannot make a temporary file");
  }
  const auto where = fmt::format("{} {}: {}", entry.suite, entry.instance, entry.program);
  // The scorers inherit the descriptor, so the file needs no name.
  const auto output_of = [&](std::string command) {
    boost::replace_all(command, "{answer}", fmt::format("/proc/self/fd/{}", fileno(file.get())));
    return measure(command + " || true", 1, false).output;
  };
  const auto json = nlohmann::json::parse(output_of(scorers.front()), nullptr, false);
  if (!json.is_object() || !json.value("valid", false)) {
    throw Error(where + " printed no valid timetable");
  }
  const double cost = json.at("cost");
  for (std::size_t i = 1; i < scorers.size(); ++i) {
    const std::string output = output_of(scorers[i]);
    const auto words = split(output, " \t\r\n");
    const std::string_view last = words.empty() ? "" : words.back();
    if (std::abs(parse_number(last).value_or(-1) - cost) < 0.01) continue;
    throw Error(fmt::format("{} costs {}, but the validator says {}", where, cost, quote(last)));
  }
  return cost;
}

}  // namespace

double Entry::median_seconds() const {
  std::vector<double> times;
  times.reserve(runs.size());
  for (const Measurement& run : runs) times.push_back(run.seconds);
  std::sort(times.begin(), times.end());
  return (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
}

std::vector<Entry> run_contest(const Suite& suite, const Instance& instance, int repeat) {
  const auto filled = [&](std::string command, int seed) {
    boost::replace_all(command, "{bin}", shell_word(bin_folder()));
    boost::replace_all(command, "{n}", instance.size);
    boost::replace_all(command, "{seed}", std::to_string(seed));
    boost::replace_all(command, "{seconds}", fmt::to_string(suite.seconds));
    boost::replace_all(command, "{file}", shell_word(instance.file));
    return command;
  };
  std::vector<Program> programs = suite.programs;
  std::erase_if(programs, [&](const Program& p) { return parse_integer(instance.size) > p.most; });
  const std::string label = instance.file.empty()
                                ? instance.size
                                : std::filesystem::path(instance.file).filename().string();
  std::vector<Entry> entries;
  entries.reserve(programs.size());
  for (const Program& program : programs) entries.push_back({suite.name, label, program.name});
  std::vector<std::string> scorers = suite.scorers;
  for (std::string& scorer : scorers) scorer = filled(scorer, 0);

  const bool by_lines = suite.agreement == Agreement::line_count;
  Referee referee(
      suite.agreement,
      by_lines ? lines_in(measure(filled(programs[0].command, 1), 1, false).output) : "");
  for (int round = 1; round <= repeat; ++round) {
    for (std::size_t p = 0; p < programs.size(); ++p) {
      Entry& entry = entries[p];
      const bool discard = by_lines && p == 0;
      Measurement run = measure(filled(programs[p].command, round), programs[p].copies, discard);
      if (suite.agreement == Agreement::valid_timetable) {
        const double cost = timetable_cost(entry, scorers, run.output);
        entry.cost = entry.cost.value_or(0) + cost / repeat;
        entry.answer = fmt::format("{:.6g}", *entry.cost);
        run.output = fmt::format("{:.6g}", cost);
      } else {
        entry.answer = discard ? referee.answer() : referee.judge(entry, run.output);
        // Assigning would keep the memory of a long output.
        std::string(entry.answer).swap(run.output);
      }
      entry.runs.push_back(std::move(run));
    }
  }
  for (Entry& entry : entries) entry.ratio = entry.median_seconds() / entries[0].median_seconds();
  return entries;
}

}  // namespace ferz::bench
