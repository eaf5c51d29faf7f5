#include "problems/queens/detail/notation.hpp"

#include <algorithm>
#include <cstring>

#include "problems/common/detail/surroundings.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::queens::detail {
namespace {

/// The columns of queens that are given as squares in any order.
std::vector<std::int64_t> columns_of(std::vector<Square> squares, const Lines& lines) {
  std::sort(squares.begin(), squares.end());
  std::vector<std::int64_t> columns;
  for (const Square square : squares) {
    if (square.row != std::ssize(columns) + 1) {
      throw lines.error("the squares must name the rows 1, 2, 3 and so on, each once");
    }
    columns.push_back(square.column);
  }
  return columns;
}

}  // namespace

std::optional<Square> parse_square(std::string_view text) {
  if (const auto comma = text.find(','); comma != std::string_view::npos) {
    const auto row = parse_integer(trim(text.substr(0, comma)));
    const auto column = parse_integer(trim(text.substr(comma + 1)));
    if (!row || !column) return std::nullopt;
    return Square{*row, *column};
  }
  const std::string lowered = lower_case(trim(text));
  const auto letters = lowered.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (letters == 0 || letters > 6) return std::nullopt;
  const auto row = parse_integer(std::string_view(lowered).substr(letters));
  if (!row) return std::nullopt;
  Square square{*row, 0};
  for (const char c : lowered.substr(0, letters)) square.column = 26 * square.column + c - 'a' + 1;
  return square;
}

std::string column_name(std::int64_t column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('a' + (column - 1) % 26));
  }
  return letters;
}

std::string name(Square square, int board_size) {
  if (board_size > 26 || square.column < 1 || square.column > 26 || square.row < 0) {
    return fmt::format("{},{}", square.row, square.column);
  }
  return fmt::format("{}{}", column_name(square.column), square.row);
}

std::string chess_notation(Columns columns) {
  std::string text;
  for (std::size_t row = 0; row < columns.size(); ++row) {
    text += fmt::format("{}{}{}", row == 0 ? "" : " ", column_name(columns[row]), row + 1);
  }
  return text;
}

LineWriter::LineWriter(int board_size) {
  if (board_size > max_listed_size) return;
  words_.resize(board_size + 1);
  for (int column = 1; column <= board_size; ++column) {
    char* text = words_[column].text.data();
    words_[column].length = static_cast<std::uint8_t>(fmt::format_to(text, "{} ", column) - text);
  }
  line_.resize(words_.size() * words_.back().length + sizeof(Word));
}

std::string_view LineWriter::line(Columns columns) {
  if (words_.empty()) {
    line_.clear();
    for (const std::int64_t column : columns) {
      const fmt::format_int number(column);
      line_.append(number.data(), number.size()).push_back(' ');
    }
    line_.back() = '\n';
    return line_;
  }
  char* end = line_.data();
  for (const std::int64_t column : columns) {
    const Word& word = words_[column];
    std::memcpy(end, &word, sizeof(Word));
    end += word.length;
  }
  end[-1] = '\n';
  return {line_.data(), end};
}

void note_title(std::string_view text, const Lines& lines, std::vector<std::string>* warnings) {
  if (warnings != nullptr && warnings->empty() && std::ranges::any_of(text, is_digit))
    warnings->emplace_back(
        lines.error("warning: took " + quote(trim(text)) + " as a title").what());
}

std::vector<Answer> read_answers(Lines& lines, int board_size, std::size_t most_queens,
                                 std::vector<std::string>* warnings) {
  std::vector<Answer> answers;
  std::size_t queens = 0;
  std::optional<Error> first_complaint;
  while (const auto line = lines.next()) {
    const auto text = without_remarks(*line);
    const auto words = split(text, " \t,;|[]()\"");
    Answer answer{lines.number(), {}};
    std::vector<Square> squares;
    std::optional<std::string_view> stray;
    for (const auto word : words) {
      if (const auto column = parse_integer(word); column && squares.empty()) {
        answer.columns.push_back(*column);
      } else if (const auto square = parse_square(word); square && answer.columns.empty()) {
        squares.push_back(*square);
      } else if (!stray) {
        stray = word;
      }
    }
    if (stray) {
      const auto complaint = lines.error(quote(*stray) + " is not a column number");
      // A line that is mostly an answer is a mistyped one, and not a title.
      const auto understood = answer.columns.size() + squares.size();
      if (!answers.empty() || (understood > 1 && 2 * understood > words.size())) {
        throw Error(complaint);
      }
      if (!first_complaint) first_complaint = complaint;
      note_title(text, lines, warnings);
    } else if (!words.empty()) {
      if (!squares.empty()) answer.columns = columns_of(std::move(squares), lines);
      queens += answer.columns.size();
      if (queens > most_queens || answers.size() == most_queens / 10) {
        throw lines.error(fmt::format("a file of answers has at most {} queens on {} lines",
                                      most_queens, most_queens / 10));
      }
      answers.push_back(std::move(answer));
    }
  }
  if (answers.empty()) throw first_complaint.value_or(Error(lines.name() + ": holds no answer"));

  if (board_size > 1 && std::all_of(answers.begin(), answers.end(),
                                    [](const Answer& a) { return a.columns.size() == 1; })) {
    for (std::size_t i = 1; i < answers.size(); ++i) {
      answers.front().columns.push_back(answers[i].columns.front());
    }
    answers.resize(1);
  }
  return answers;
}

}  // namespace ferz::queens::detail
