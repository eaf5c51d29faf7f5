#pragma once

#include <deque>
#include <map>
#include <sstream>
#include <string>

#include "problems/common/lines.hpp"

namespace fuzz {

/// An input as some files, which form feeds keep apart.
class Files {
 public:
  explicit Files(std::string text) : rest_(std::move(text)) {}

  /// All that is left, form feeds too.
  [[nodiscard]] const std::string& rest() const { return rest_; }

  /// The next file, or null if it is empty.
  ferz::Lines* optional() {
    const std::string text = rest_.substr(0, rest_.find('\f'));
    rest_.erase(0, text.size() + 1);
    return text.empty() ? nullptr : &open(text);
  }

  ferz::Lines& required() {
    ferz::Lines* lines = optional();
    return lines != nullptr ? *lines : open({});
  }

  ferz::Lines& open(const std::string& text) {
    return lines_.emplace_back(streams_.emplace_back(text), "fuzz");
  }

 private:
  std::string rest_;
  std::deque<std::istringstream> streams_;
  std::deque<ferz::Lines> lines_;
};

/// Reads the files and uses what they hold, or throws one of the libraries' errors. It aborts if a
/// result is wrong.
using Reader = void (*)(Files&);

/// By name, which is also that of its folder in `samples`.
using Readers = std::map<std::string, Reader>;

Readers engine_readers();
Readers puzzle_readers();
Readers timetable_readers();

inline Readers all_readers() {
  Readers all = engine_readers();
  all.merge(puzzle_readers());
  all.merge(timetable_readers());
  return all;
}

}  // namespace fuzz
