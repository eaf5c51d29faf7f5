#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/bench/measure.hpp"
#include "apps/bench/suites.hpp"

namespace ferz::bench {

/// What stands for `{file}` and `{n}`. Either may be empty.
struct Instance {
  std::string file;
  std::string size;
};

/// The runs of one program on one instance.
struct Entry {
  std::string suite;
  std::string instance;
  std::string program;
  /// The answer, or a summary of a long one.
  std::string answer;
  /// The output of each is its own answer, in short.
  std::vector<Measurement> runs;
  /// For timetables: the mean over the runs.
  std::optional<double> cost;
  /// Its median time over that of the suite's first program.
  double ratio = 1;

  [[nodiscard]] double median_seconds() const;
};

/// Runs the programs in turn, `repeat` times, so that a change in the machine's speed hits them
/// alike. Throws Error if an answer disagrees.
std::vector<Entry> run_contest(const Suite& suite, const Instance& instance, int repeat);

}  // namespace ferz::bench
