// Reading a list of given queens.

#include <algorithm>
#include <cmath>
#include <utility>

#include "problems/common/detail/surroundings.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/queens/detail/notation.hpp"

namespace ferz::queens::detail {
namespace {

using PlacedWords = std::vector<std::string_view>;

/// The numbers of a line that has only numbers and dots, which read as 0.
std::optional<std::vector<std::int64_t>> numbers_in(const PlacedWords& words) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(words.size());
  for (const auto word : words) {
    // A spreadsheet may write 3 as 3.0.
    const auto number = word == "." ? 0 : parse_number(word);
    if (!number || std::abs(*number) > 1e15 || std::floor(*number) != *number) return std::nullopt;
    numbers.push_back(static_cast<std::int64_t>(*number));
  }
  return numbers;
}

class PlacedReader {
 public:
  PlacedReader(Lines& lines, int size, std::vector<std::string>* warnings)
      : lines_(lines), size_(size), warnings_(warnings) {}

  std::vector<Square> read() && {
    std::optional<Error> title;
    while (const auto line = lines_.next()) {
      const auto text = without_remarks(*line);
      const auto words = split(text, " \t,;|[]()\"");
      if (words.empty() || read_squares(text) || read_numbers(words)) continue;
      const auto complaint = lines_.error(fmt::format(
          "{} is not a square such as d4 or ROW,COLUMN, nor a column for each of the {} rows",
          quote(trim(text)), size_));
      // A title is mostly words; a line that is mostly queens is a mistyped one.
      const auto known = std::count_if(words.begin(), words.end(), [](std::string_view word) {
        return word.find_first_of("0123456789") != std::string_view::npos;
      });
      if (!squares_.empty() || 2 * known >= std::ssize(words)) throw Error(complaint);
      if (!title) title = complaint;
      note_title(text, lines_, warnings_);
      if (words.size() != 2) continue;
      const std::string first = lower_case(words[0]);
      column_first_ = first.starts_with("col") || first == "x" || first == "file";
    }
    if (squares_.empty() && title) throw Error(*title);
    return std::move(squares_);
  }

 private:
  bool read_squares(std::string_view text) {
    std::vector<Square> found;
    for (const auto word : split(text, " \t;|[]()\"")) {
      // Commas may also stand between squares that have letters.
      const auto pair = parse_square(word);
      if (pair) {
        found.push_back(word.find(',') != word.npos ? ordered(pair->row, pair->column) : *pair);
        continue;
      }
      for (const auto part : split(word, ",")) {
        const auto square = parse_square(part);
        if (!square) return false;
        found.push_back(*square);
      }
    }
    for (const Square square : found) add(square);
    return true;
  }

  bool read_numbers(const PlacedWords& words) {
    const auto numbers = numbers_in(words);
    if (numbers && numbers->size() == 2) {
      add(ordered((*numbers)[0], (*numbers)[1]));
      return true;
    }
    if (!numbers || std::ssize(*numbers) != size_) return false;
    // The rows of a picture in 0 and 1 would each put their queen in the first column.
    const bool drawn = std::ranges::max(*numbers) <= 1;
    if (drawn && std::exchange(drawn_row_, true))
      throw lines_.error("a board of 0 and 1 is not read; list the squares, such as d4");
    for (int row = 1; row <= size_; ++row) {
      if ((*numbers)[row - 1] != 0) add({row, (*numbers)[row - 1]});
    }
    return true;
  }

  [[nodiscard]] Square ordered(std::int64_t first, std::int64_t second) const {
    return column_first_ ? Square{second, first} : Square{first, second};
  }

  void add(Square square) {
    if (std::min(square.row, square.column) < 1 || std::max(square.row, square.column) > size_) {
      throw lines_.error(fmt::format("the square {} is off the {} by {} board", name(square, size_),
                                     size_, size_));
    }
    // More than one a row is a mistake, unless the squares are repeated.
    if (const auto most = 2 * std::int64_t{size_} + 10'000; std::ssize(squares_) == most)
      throw lines_.error(fmt::format("this board takes a list of at most {} squares", most));
    squares_.push_back(square);
  }

  Lines& lines_;
  int size_;
  std::vector<std::string>* warnings_;
  bool drawn_row_ = false;
  /// Whether a heading has put the columns before the rows.
  bool column_first_ = false;
  std::vector<Square> squares_;
};

}  // namespace

std::vector<Square> read_placed(Lines& lines, int board_size, std::vector<std::string>* warnings) {
  return PlacedReader(lines, board_size, warnings).read();
}

}  // namespace ferz::queens::detail
