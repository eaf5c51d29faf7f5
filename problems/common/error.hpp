#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace ferz {

/// Input that cannot be used, or output that cannot be written. The message is one line.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// "FILE:LINE: message", with lines from 1.
  Error(std::string_view file, std::size_t line, std::string_view message)
      : std::runtime_error(fmt::format("{}:{}: {}", file, line, message)) {}
};

/// Input that is not UTF-8.
class EncodingError : public Error {
 public:
  using Error::Error;
};

}  // namespace ferz
