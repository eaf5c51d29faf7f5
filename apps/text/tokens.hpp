#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "problems/common/lines.hpp"

namespace ferz::text {

inline constexpr std::size_t max_file_bytes = std::size_t{4} << 20;

struct Token {
  enum class Kind : std::uint8_t { number, word, sign, end_of_line, end_of_file };

  Kind kind = Kind::end_of_file;
  /// A sign has its usual spelling, such as `!=` for `≠`, and `and` for `&&`.
  std::string text;
  // From 1. The column counts characters.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  bool after_space = false;

  /// No word is reserved, so that a map may have the states IN and OR. Where a word of the language
  /// can stand, it may be in either case.
  [[nodiscard]] bool is(std::string_view wanted) const;
  /// For a message.
  [[nodiscard]] std::string described() const;
};

/// A fault at some place in the file, whose name the reader adds.
struct Fault {
  Token at;
  std::string message;
};

/// The tokens of a file. Inside brackets a line does not end. It throws `Fault`.
class Tokens {
 public:
  explicit Tokens(Lines& lines) : lines_(lines) {}

  /// The next token, or a later one.
  const Token& peek(std::size_t ahead = 0);
  Token take();
  /// Takes the next token if it is this.
  bool accept(std::string_view wanted);
  /// The start of what was taken since the last call, much as it was written.
  std::string excerpt();

 private:
  void read_line();
  void add(Token token);

  Lines& lines_;
  std::deque<Token> ahead_;
  /// The brackets that are open.
  std::vector<Token> open_;
  std::size_t bytes_ = 0;
  std::string excerpt_;
};

}  // namespace ferz::text
