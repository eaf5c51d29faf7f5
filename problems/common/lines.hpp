#pragma once

#include <cstddef>
#include <deque>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/common/error.hpp"

namespace ferz {

/// Reads UTF-8 text line by line, in memory that does not grow with the file. Lines end in LF, CRLF
/// or CR, and a byte order mark is skipped. It never waits for more input than the next line.
class Lines {
 public:
  /// Enough for any format that has one record a line.
  static constexpr std::size_t usual_max_length = std::size_t{1} << 20;

  /// `name` is for messages. A line of more than `max_length` bytes is refused.
  Lines(std::istream& input, std::string name, std::size_t max_length = usual_max_length);

  /// The next line without its end, valid until the next call. Throws Error if it cannot be read.
  std::optional<std::string_view> next();

  /// Up to `count` lines from here on, which `next` will then return again.
  std::vector<std::string> peek(std::size_t count);

  /// Lowers the limit on a line's length, for a reader that has learnt its format. Throws Error if
  /// a line that was peeked at is past it.
  void limit_length(std::size_t max_length = usual_max_length);

  /// Whether `next` would have to wait for a pipe or a terminal, or is at the end.
  [[nodiscard]] bool would_wait() const;

  /// The name that it was given.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The number of the last line, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

  /// Says that the lines are the rows of a workbook's sheet, so that errors can name a cell.
  void mark_as_sheet() { is_sheet_ = true; }
  [[nodiscard]] bool is_sheet() const { return is_sheet_; }

  /// An Error about the last line.
  [[nodiscard]] Error error(std::string_view message) const { return {name_, number_, message}; }

 private:
  [[nodiscard]] Error too_long(std::size_t line) const;
  bool refill();
  std::optional<std::string_view> read();

  std::istream& input_;
  std::string name_;
  std::size_t max_length_;
  std::vector<char> buffer_;
  /// The unread bytes. Those before `scanned_` hold no line end.
  std::size_t begin_ = 0;
  std::size_t scanned_ = 0;
  std::size_t end_ = 0;
  /// Where the next LF is, or `end_`, if that is not before `scanned_`.
  std::size_t line_feed_ = 0;
  std::deque<std::string> peeked_;
  std::string replayed_;
  std::size_t number_ = 0;
  bool after_return_ = false;
  bool is_sheet_ = false;
};

}  // namespace ferz
