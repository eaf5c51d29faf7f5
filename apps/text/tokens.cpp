#include "apps/text/tokens.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "problems/common/detail/surroundings.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::text {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// As written, and as meant. One that begins another comes after it.
constexpr auto spellings = std::to_array<Spelling>(
    {{"<->", "<->"}, {"<=>", "<->"}, {"↔", "<->"},  {"⇔", "<->"}, {"->", "->"},  {"=>", "->"},
     {"→", "->"},    {"⇒", "->"},    {"==", "=="},  {"!=", "!="}, {"<>", "!="},  {"≠", "!="},
     {"<=", "<="},   {"≤", "<="},    {">=", ">="},  {"≥", ">="},  {"&&", "and"}, {"/\\", "and"},
     {"∧", "and"},   {"||", "or"},   {"\\/", "or"}, {"∨", "or"},  {"¬", "not"},  {"!", "not"},
     {"∈", "in"},    {"..", ".."},   {"=", "=="},   {"<", "<"},   {">", ">"},    {"+", "+"},
     {"-", "-"},     {"−", "-"},     {"–", "-"},    {"*", "*"},   {"×", "*"},    {"/", "/"},
     {"%", "%"},     {"(", "("},     {")", ")"},    {"{", "{"},   {"}", "}"},    {",", ","},
     {";", ";"}});

const Spelling* sign_at(std::string_view rest) {
  const auto* found =
      std::ranges::find_if(spellings, [&](auto& s) { return rest.starts_with(s.first); });
  return found == spellings.end() ? nullptr : found;
}

std::size_t space_at(std::string_view rest) {
  if (rest.starts_with(hard_space)) return hard_space.size();
  return rest[0] == ' ' || rest[0] == '\t' ? 1 : 0;
}

bool continues_character(char c) { return (c & 0xc0) == 0x80; }

/// Names may have the letters of any script.
bool is_in_name(std::string_view rest) {
  const char c = rest[0];
  if ((c & 0x80) != 0) return sign_at(rest) == nullptr && space_at(rest) == 0;
  return is_digit(c) || c == '_' || c == '\'' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/// Sets the kind and the text of the token that `rest` starts with, and returns its length.
std::size_t scan(std::string_view rest, Token& token) {
  if (const Spelling* sign = sign_at(rest)) {
    token.kind = sign->second == ";" ? Token::Kind::end_of_line : Token::Kind::sign;
    token.text = sign->second;
    return sign->first.size();
  }
  std::size_t length = 0;
  while (length < rest.size() && is_in_name(rest.substr(length))) ++length;
  if (length == 0 && rest[0] < ' ') throw Fault{token, "a control character has no meaning here"};
  if (length == 0) throw Fault{token, quote(rest.substr(0, 1)) + " has no meaning here"};
  token.text = rest.substr(0, length);
  token.kind = is_digit(rest[0]) ? Token::Kind::number : Token::Kind::word;
  if (token.kind == Token::Kind::word) return length;
  if (!std::ranges::all_of(token.text, is_digit))
    throw Fault{token, quote(token.text) + " is neither a number nor a name; a product needs *"};
  if (rest.substr(length).starts_with('.') && !rest.substr(length).starts_with(".."))
    throw Fault{token, "numbers are whole, and a range has two dots, as in 1..9"};
  return length;
}

}  // namespace

bool Token::is(std::string_view wanted) const {
  return text.size() == wanted.size() && (kind == Kind::word ? lower_case(text) : text) == wanted;
}

std::string Token::described() const {
  if (kind == Kind::end_of_file) return "the end of the file";
  return text.empty() ? "the end of the line" : quote(text);
}

const Token& Tokens::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) read_line();
  return ahead_[ahead];
}

Token Tokens::take() {
  constexpr std::size_t longest_excerpt = 70;
  Token token = peek();
  ahead_.pop_front();
  if (token.kind == Token::Kind::end_of_line || excerpt_.ends_with(" ...")) return token;
  if (excerpt_.size() + token.text.size() > longest_excerpt) {
    excerpt_ += " ...";
  } else {
    excerpt_ += (token.after_space && !excerpt_.empty() ? " " : "") + token.text;
  }
  return token;
}

bool Tokens::accept(std::string_view wanted) {
  if (!peek().is(wanted)) return false;
  take();
  return true;
}

std::string Tokens::excerpt() { return std::exchange(excerpt_, {}); }

void Tokens::read_line() {
  const auto line = lines_.next();
  Token place{
      .line = static_cast<std::uint32_t>(lines_.number()), .column = 1, .after_space = true};
  if (!line) {
    if (!open_.empty()) throw Fault{open_.back(), "this bracket is never closed"};
    return ahead_.push_back(place);
  }
  bytes_ += line->size() + 1;
  if (bytes_ > max_file_bytes)
    throw Fault{place, fmt::format("a problem has at most {} MiB", max_file_bytes >> 20)};
  std::string_view rest = is_code_fence(*line) ? "" : *line;
  while (!rest.empty() && rest[0] != '#' && !rest.starts_with("//")) {
    std::size_t length = space_at(rest);
    const bool is_space = length > 0;
    if (!is_space) {
      Token token = place;
      length = scan(rest, token);
      add(std::move(token));
    }
    place.after_space = is_space;
    place.column += length - std::ranges::count_if(rest.substr(0, length), continues_character);
    rest.remove_prefix(length);
  }
  place.kind = Token::Kind::end_of_line;
  if (open_.empty()) ahead_.push_back(place);
}

void Tokens::add(Token token) {
  if (token.is("(") || token.is("{")) open_.push_back(token);
  if ((token.is(")") || token.is("}")) && !open_.empty()) open_.pop_back();
  ahead_.push_back(std::move(token));
}

}  // namespace ferz::text
