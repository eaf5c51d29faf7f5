#pragma once

#include <atomic>
#include <cstdint>
#include <fstream>
#include <istream>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>

#include "problems/common/detail/text.hpp"
#include "problems/common/lines.hpp"

namespace ferz::cli {

enum class Exit : std::uint8_t { answered = 0, negative = 1, bad_input = 2, stopped = 3 };

/// Thrown when the reader of standard output has gone, which ends the run quietly.
struct ClosedPipe {};

/// Buffered standard output. A failed write throws Error.
class Output {
 public:
  /// Text that comes slowly is written at once, and text that comes fast in large pieces.
  void write(std::string_view text);
  void flush();

 private:
  std::string buffer_;
  long last_flush_ms_ = 0;
};

/// Prints "ferz: message" as one line on standard error.
void say(std::string_view message);
void say_each(std::span<const std::string> messages);
/// A list under a message.
void say_list(std::span<const std::string> sentences, std::size_t most = SIZE_MAX);

/// Makes SIGINT and SIGTERM raise the returned flag. A later second signal ends the process.
const std::atomic<bool>* catch_interrupts();

/// From here on, `catch_interrupts` makes further signals do no more than the first.
void outlast_repeated_interrupts();

/// A file to read, or standard input for "-".
class Input {
 public:
  explicit Input(const std::string& path);
  /// Text that stands in for a file.
  Input(std::string name, const std::string& contents) : name_(std::move(name)), text_(contents) {}
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  [[nodiscard]] std::istream& stream();
  /// In place of the stream. The first call sets the longest line.
  [[nodiscard]] Lines& lines(std::size_t max_length = Lines::usual_max_length);
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Without its folders.
  [[nodiscard]] std::string short_name() const { return ferz::short_name(name_); }

 private:
  std::string name_;
  std::ifstream file_;
  std::optional<std::istringstream> text_;
  std::optional<Lines> lines_;
};

}  // namespace ferz::cli
