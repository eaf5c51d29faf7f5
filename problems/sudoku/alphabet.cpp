#include "problems/sudoku/alphabet.hpp"

#include <set>

#include "problems/common/detail/text.hpp"

namespace ferz::sudoku {

Alphabet::Alphabet(std::string symbols)
    : size_(static_cast<int>(symbols.size())), symbols_(std::move(symbols)) {
  const std::string lowered = lower_case(symbols_);
  if (size_ < 2 || size_ > 25 ||
      std::set(lowered.begin(), lowered.end()).size() != lowered.size() ||
      lowered.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz") != std::string::npos) {
    throw Error("an alphabet is 2 to 25 different letters and digits, not " + quote(symbols_));
  }
}

Alphabet Alphabet::numbers(int size) {
  Alphabet alphabet;
  alphabet.size_ = size;
  return alphabet;
}

Alphabet Alphabet::usual(int size) {
  return Alphabet(std::string("123456789ABCDEFGHIJKLMNOP").substr(0, size));
}

std::optional<std::uint8_t> Alphabet::value(std::string_view cell) const {
  if (cell.find_first_not_of("._") == std::string_view::npos) return 0;
  const std::string lowered = lower_case(cell);
  if (is_numbers()) {
    const auto number = parse_integer(cell);
    if (number >= 0 && number <= size_) return static_cast<std::uint8_t>(*number);
  } else if (cell.size() == 1) {
    const auto place = lower_case(symbols_).find(lowered);
    if (place != std::string::npos) return static_cast<std::uint8_t>(place + 1);
  }
  if (lowered == "0" || lowered == "x") return 0;
  return std::nullopt;
}

std::string Alphabet::symbol(int value) const {
  if (value == 0) return ".";
  return is_numbers() ? std::to_string(value) : std::string(1, symbols_[value - 1]);
}

}  // namespace ferz::sudoku
