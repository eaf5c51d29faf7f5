#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "problems/common/lines.hpp"
#include "problems/common/table.hpp"

namespace ferz {

/// A column that a `Sheet` looks for.
struct Column {
  /// Its name, and any others that people give it, in lower case and with _ between words.
  std::vector<std::string_view> names;
  /// Whether the header must have it.
  bool required = false;
  /// Of one cell.
  std::size_t max_bytes = 4000;
};

/// One row of a sheet. Cells are asked for by the first name of their column.
class Record {
 public:
  /// Without the blanks around it. It is empty if the file lacks the column.
  [[nodiscard]] const std::string& operator[](std::string_view column) const;

  /// The same, and throws Error if it is empty.
  [[nodiscard]] const std::string& text(std::string_view column) const;
  /// An empty cell gives `usual`, if there is one. Throws Error for anything else but a whole
  /// number from `least` to `most`.
  [[nodiscard]] int integer(std::string_view column, int least, int most,
                            std::optional<int> usual = std::nullopt) const;

  /// FILE:LINE, without the file's folders, since it may be printed on a page for others.
  [[nodiscard]] std::string origin() const;
  /// An Error about this row, with its file and line.
  [[nodiscard]] Error error(std::string_view message) const { return {file_, line_, message}; }
  /// The same, but in a workbook it names the column's cell.
  [[nodiscard]] Error error_in(std::string_view column, std::string_view message) const;
  /// The same for the cell that holds the text, if only one does.
  [[nodiscard]] Error error_at(std::string_view text, std::string_view message) const;
  [[nodiscard]] bool in_workbook() const { return !letters_.empty(); }
  /// Each column that the sheet looks for, by its first name, with its cell.
  [[nodiscard]] const std::vector<std::pair<std::string_view, std::string>>& cells() const {
    return cells_;
  }

 private:
  friend class Sheet;

  std::string file_;
  std::size_t line_ = 0;
  std::vector<std::pair<std::string_view, std::string>> cells_;
  /// In a workbook: the letter of each of those columns, or a space.
  std::string letters_;
};

/// Reads a table as spreadsheets save it: with commas, semicolons or tabs, with a title above the
/// header, and with blank rows. Columns may come in any order and letter case, and among others.
/// The table may stand in a Markdown fence.
///
///     ferz::Sheet sheet(lines, {{{"guest", "name"}, true}, {{"age"}}});
///     while (const ferz::Record* row = sheet.next())
///       guests.push_back({row->text("guest"), row->integer("age", 0, 150, 30)});
class Sheet {
 public:
  static constexpr std::size_t max_rows = 5'000'000;

  /// Reads up to the header. The lines and the warnings must outlive the sheet, and the columns'
  /// names its records too. Given a list of warnings, it passes over totals and comments, and names
  /// them and the columns that it does not read. Throws Error.
  Sheet(Lines& lines, const std::vector<Column>& columns,
        std::vector<std::string>* warnings = nullptr);

  /// The next row that has something in one of the columns, valid until the next call, or null.
  /// Throws Error for a row that cannot be read.
  const Record* next();

  /// Whether the file has the column.
  [[nodiscard]] bool has(std::string_view column) const;

  /// From here on, a row that starts with a cell that passes this test is never a total or a
  /// comment.
  void expect(std::function<bool(std::string_view)> is_name) { is_name_ = std::move(is_name); }

 private:
  void take_header(const Row& headings, const std::vector<Column>& columns);
  void warn_of_rows_above(const std::vector<std::string>& titles) const;
  void warn_of_unread_columns();
  std::optional<Row> next_row();
  bool passes_over(const Row& row);
  [[nodiscard]] bool is_total(const Row& row, std::size_t label) const;

  Lines& lines_;
  std::vector<std::string>* warnings_;
  std::function<bool(std::string_view)> is_name_;
  char separator_ = ',';
  Row header_;
  std::string header_origin_;
  /// By place in the header: whether its column is required, and whether a row has filled it.
  std::vector<bool> required_;
  std::vector<bool> filled_;
  /// By column: where it is in the file, and how long its cells may be.
  std::vector<std::optional<std::size_t>> positions_;
  std::vector<std::size_t> max_bytes_;
  Record record_;
  std::size_t rows_ = 0;
  std::size_t passed_over_ = 0;
};

/// One row as CSV with commas, and its line feed. Text that a spreadsheet would run as a formula
/// gets a leading apostrophe, which `Sheet` takes off again.
std::string csv_line(const Row& fields);

}  // namespace ferz
