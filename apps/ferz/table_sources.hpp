#pragma once

#include <list>
#include <map>
#include <set>

#include "apps/ferz/console.hpp"
#include "apps/workbook/workbook.hpp"

namespace ferz::cli {

/// The tables that a command reads, from files or from the sheets of workbooks, as lines of CSV.
/// The lines last as long as it does. Each call throws Error for what cannot be read.
class TableSources {
 public:
  /// From a workbook it takes the sheet of this name, or the only one. Any other file is read in
  /// the given encoding, or in UTF-8.
  Lines& open(const std::string& path, std::string_view sheet,
              const std::optional<std::string>& encoding = std::nullopt);

  /// Null unless it is a workbook with such a sheet, and that has more than a heading.
  Lines* further_sheet(const std::string& path, std::string_view sheet);
  [[nodiscard]] bool has_sheet(const std::string& path, std::string_view sheet);

  /// Says which sheets of a workbook hold something, and have not been opened.
  void warn_of_unread_sheets(const std::string& path);

 private:
  const workbook::Book& book(const std::string& path);
  const workbook::Tab* find(const std::string& path, std::string_view sheet);
  Lines& lines_of(const std::string& path, const workbook::Tab& tab);

  std::list<Input> inputs_;
  std::map<std::string, workbook::Book> books_;
  std::set<const workbook::Tab*> opened_;
  bool standard_input_taken_ = false;
};

}  // namespace ferz::cli
