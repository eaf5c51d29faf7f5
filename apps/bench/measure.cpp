#include "apps/bench/measure.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <memory>
#include <vector>

#include "problems/common/error.hpp"

namespace ferz::bench {
namespace {

struct Closer {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

pid_t spawn(std::string command, std::FILE* output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, "/bin/sh", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Error("cannot start a shell");
  return child;
}

}  // namespace

Measurement measure(const std::string& command, int copies, bool discard_output) {
  std::vector<File> outputs;
  for (int i = 0; i < copies; ++i) {
    if (!outputs.emplace_back(discard_output ? std::fopen("/dev/null", "w+") : std::tmpfile())) {
      throw Error("cannot make a temporary file");
    }
  }
  // A child starts with this process's peak of memory as its own, so that is reset first.
  std::ofstream("/proc/self/clear_refs") << "5";
  Measurement result;
  std::vector<pid_t> children;
  children.reserve(outputs.size());
  bool failed = false;
  const auto start = std::chrono::steady_clock::now();
  for (const File& output : outputs) children.push_back(spawn(command, output.get()));
  for (const pid_t child : children) {
    int status = 0;
    rusage usage{};
    failed = wait4(child, &status, 0, &usage) < 0 || status != 0 || failed;
    result.peak_mib = std::max(result.peak_mib, static_cast<double>(usage.ru_maxrss) / 1024);
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  result.seconds = taken.count() / copies;
  if (failed) throw Error("this command failed: " + command);

  const int file = fileno(outputs.front().get());
  result.output.resize(static_cast<std::size_t>(lseek(file, 0, SEEK_END)));
  if (pread(file, result.output.data(), result.output.size(), 0) != std::ssize(result.output)) {
    throw Error("cannot read the output of: " + command);
  }
  return result;
}

std::filesystem::path bin_folder() {
  return std::filesystem::canonical("/proc/self/exe").parent_path();
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace ferz::bench
