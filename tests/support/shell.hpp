#pragma once

#include <filesystem>
#include <string>

namespace support {

struct Outcome {
  int status = -1;
  std::string out;
  std::string err;
};

/// A new folder to run commands in, with the built programs on the path. It is removed at the end.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  /// Runs a bash command line with `input` on its standard input.
  Outcome run(const std::string& command, const std::string& input = "") const;

  /// The output of a command that must succeed.
  std::string output(const std::string& command, const std::string& input = "") const;

  /// Requires exit status 2, no output, and one line on standard error, which it returns.
  std::string refusal(const std::string& command, const std::string& input = "") const;

  void write(const std::string& name, const std::string& contents) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }

 private:
  std::filesystem::path folder_;
};

std::string read_file(const std::filesystem::path& path);

}  // namespace support
