#pragma once

#include <string>

namespace ferz::bench {

/// What `minizinc` printed.
struct Reply {
  /// optimal, feasible, sat, unsat, unknown or error.
  std::string status = "unknown";
  /// The last solution, as data.
  std::string solution;
  std::string objective;
  double seconds = 0;

  [[nodiscard]] bool solved() const {
    return status == "optimal" || status == "feasible" || status == "sat";
  }
  [[nodiscard]] bool closed() const {
    return status == "optimal" || status == "sat" || status == "unsat";
  }
};

/// Runs a command that takes the flags of `minizinc`. `files` is words for the shell.
Reply ask(const std::string& command, const std::string& files, int seconds);

}  // namespace ferz::bench
