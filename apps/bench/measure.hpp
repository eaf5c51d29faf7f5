#pragma once

#include <filesystem>
#include <string>

namespace ferz::bench {

struct Measurement {
  /// From the start of the first process to the end of the last, divided by their number.
  double seconds = 0;
  double peak_mib = 0;
  std::string output;
};

/// Runs some copies of a shell command at once, and keeps the output of the first, unless it is
/// sent to /dev/null. Throws Error if one fails.
Measurement measure(const std::string& command, int copies, bool discard_output);

/// Where this program is, and so `ferz` and the baselines.
std::filesystem::path bin_folder();

/// One word for the shell.
std::string shell_word(const std::string& text);

}  // namespace ferz::bench
