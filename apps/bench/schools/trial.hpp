#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "apps/bench/measure.hpp"

namespace ferz::bench {

/// Where and how the runs of a timetable benchmark are made.
struct Trial {
  std::filesystem::path folder;
  std::uint64_t seed = 1;
  /// For each run.
  int seconds = 60;

  /// Runs a command in the folder, where what it prints goes to log.txt. The measurement's output
  /// is its exit status.
  [[nodiscard]] Measurement run(const std::string& command) const;
  /// The same for `ferz` on one thread, with the seed and the time limit.
  [[nodiscard]] Measurement run_ferz(const std::string& arguments) const;
};

}  // namespace ferz::bench
