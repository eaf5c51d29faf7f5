#pragma once

#include <cstdint>
#include <deque>
#include <sstream>

#include "csp/base/error.hpp"
#include "problems/common/lines.hpp"

namespace fuzz {

/// The input as some files, which form feeds keep apart.
class Files {
 public:
  explicit Files(std::string text) : rest_(std::move(text)) {}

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

/// Any bytes must be read, or refused with one of the libraries' errors.
template <typename Read>
int survive(const std::uint8_t* data, std::size_t size, const Read& read) {
  Files files(std::string(data, data + size));
  try {
    read(files);
  } catch (const ferz::Error&) {
    return 0;
  } catch (const csp::Error&) {
    return 0;
  }
  return 0;
}

}  // namespace fuzz
