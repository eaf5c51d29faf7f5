#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/common/lines.hpp"
#include "problems/queens/board.hpp"

namespace ferz::queens::detail {

/// The largest board whose solutions are listed, counted or drawn.
inline constexpr int max_listed_size = 5000;

/// Reads `d4` (column d, row 4) in either case, or `ROW,COLUMN`. After column z come aa, ab, ...
std::optional<Square> parse_square(std::string_view text);

/// "a" for 1, "aa" for 27.
std::string column_name(std::int64_t column);

/// `d4` where the board has at most 26 columns, and else `ROW,COLUMN`.
std::string name(Square square, int board_size);

/// The queens' squares, row by row: "b1 d2 a3 c4".
std::string chess_notation(Columns columns);

/// Writes answers as lines of columns, fast enough for millions of them.
class LineWriter {
 public:
  explicit LineWriter(int board_size);

  /// "2 4 1 3" and a line feed, valid until the next call. The columns must be on the board.
  std::string_view line(Columns columns);

 private:
  /// A number and a space, padded so that it is copied in one move.
  struct Word {
    std::array<char, 15> text;
    std::uint8_t length;
  };

  /// By column. A board that is too large to be listed has none.
  std::vector<Word> words_;
  std::string line_;
};

/// The longest line that an answer can need, with room for any separators.
inline std::size_t longest_line(int board_size) { return (1 << 20) + 24 * std::size_t(board_size); }

/// An answer in a file, and the line that it starts on.
struct Answer {
  std::size_t line = 0;
  std::vector<std::int64_t> columns;
};

inline constexpr std::size_t max_checked_queens = 250'000'000;

/// Warns that the last line was taken as a title, if it has a digit and so might have held a queen.
void note_title(std::string_view text, const Lines& lines, std::vector<std::string>* warnings);

/// Reads answers, one a line, as columns or as squares, with any of the usual separators and
/// brackets. A single column of numbers is one answer. Titles above the first answer and comments
/// after `#` are skipped. Throws Error for anything else, for a file without an answer,
/// and for more than `most_queens` in all, or a tenth as many lines.
std::vector<Answer> read_answers(Lines& lines, int board_size,
                                 std::size_t most_queens = max_checked_queens,
                                 std::vector<std::string>* warnings = nullptr);

/// Reads given queens: any number of squares a line, as `d4` or `ROW,COLUMN`; or `ROW COLUMN` on
/// each line; or one line like an answer, with 0 or `.` for an open row. Titles above the first
/// queen and comments after `#` are skipped. Throws Error for anything else, for a square that
/// is off the board, and for far more squares than the board has rows.
std::vector<Square> read_placed(Lines& lines, int board_size,
                                std::vector<std::string>* warnings = nullptr);

}  // namespace ferz::queens::detail
