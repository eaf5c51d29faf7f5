// The cells of SpreadsheetML (ECMA-376, part 1, section 18).

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <stdexcept>

#include "apps/workbook/archive.hpp"

namespace ferz::workbook {
namespace {

struct Relation {
  std::string type;
  std::string file;
};

/// By id: the files that one refers to. The package itself has the empty name.
std::map<std::string, Relation> relations_of(Archive& archive, const std::filesystem::path& file) {
  std::map<std::string, Relation> all;
  for (const auto entry :
       archive.xml(file.parent_path() / "_rels" / (file.filename().string() + ".rels"))) {
    const auto target = file.parent_path() / attribute(entry, "Target").value();
    all[attribute(entry, "Id").value()] = {attribute(entry, "Type").value(),
                                           target.lexically_normal().relative_path()};
  }
  return all;
}

std::string file_of_type(const std::map<std::string, Relation>& relations, std::string_view type) {
  for (const auto& [id, relation] : relations) {
    if (relation.type.ends_with(type)) return relation.file;
  }
  return {};
}

/// Control characters and `_` may be written as `_x000D_`.
std::string unescaped(std::string text) {
  for (auto at = text.find("_x00"); at != std::string::npos; at = text.find("_x00", at + 1)) {
    if (at + 6 >= text.size() || text[at + 6] != '_') continue;
    unsigned code = 0;
    const auto [end, error] = std::from_chars(&text[at + 2], &text[at + 6], code, 16);
    if (end == &text[at + 6] && code < 0x80) text.replace(at, 7, 1, static_cast<char>(code));
  }
  return text;
}

/// Of a string, which may be in runs of different fonts.
std::string string_text(pugi::xml_node string) {
  std::string text = child(string, "t").child_value();
  for (const auto run : string) {
    if (is(run, "r")) text += child(run, "t").child_value();
  }
  return unescaped(text);
}

std::string xlsx_cell_text(pugi::xml_node cell, const std::vector<std::string>& strings) {
  const std::string_view type = attribute(cell, "t").value();
  const pugi::xml_text value = child(cell, "v").text();
  if (type == "inlineStr") return string_text(child(cell, "is"));
  if (type == "str") return unescaped(value.get());
  if (type == "e") return no_value;
  if (value.empty()) return child(cell, "f").empty() ? "" : no_value;
  if (type == "s")
    return value.as_ullong() < strings.size() ? strings[value.as_ullong()] : no_value;
  if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
  return type == "d" ? value.get() : number_text(value.as_double());
}

/// The row and the column of `B7`, from 0.
std::pair<std::size_t, std::size_t> cell_place(std::string_view name) {
  const std::size_t letters = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  std::uint32_t row = 0;
  if (letters >= 1 && letters <= 3)
    std::from_chars(name.data() + letters, name.data() + name.size(), row);
  if (row == 0) throw std::runtime_error("it is damaged");
  std::size_t column = 0;
  for (const char letter : name.substr(0, letters)) column = 26 * column + (letter - 'A' + 1);
  return {row - 1, column - 1};
}

void read_xlsx_sheet(Archive& archive, pugi::xml_node sheet,
                     const std::vector<std::string>& strings, Tab& tab) {
  std::size_t rows = 0;
  for (const auto row : child(sheet, "sheetData")) {
    if (!is(row, "row")) continue;
    rows = std::max<std::size_t>(attribute(row, "r").as_ullong(rows + 1), 1);
    for (std::size_t column = 0; const auto cell : row) {
      if (!is(cell, "c")) continue;
      if (const auto name = attribute(cell, "r")) column = cell_place(name.value()).second;
      archive.put(tab, rows - 1, column++, xlsx_cell_text(cell, strings));
    }
  }
  for (const auto merged : child(sheet, "mergeCells")) {
    const std::string_view range = attribute(merged, "ref").value();
    if (range.find(':') == std::string_view::npos) continue;
    const auto [top, column] = cell_place(range);
    const auto bottom = cell_place(range.substr(range.find(':') + 1)).first;
    if (top < bottom && top < tab.rows.size() && column < tab.rows[top].size())
      archive.put(tab, top + 1, column, std::string(tab.rows[top][column]), bottom - top);
  }
}

}  // namespace

Book read_xlsx(Archive& archive) {
  const std::string main = file_of_type(relations_of(archive, ""), "/officeDocument");
  const pugi::xml_node root = archive.xml(main);
  auto relations = relations_of(archive, main);
  std::vector<std::string> strings;
  const std::string shared = file_of_type(relations, "/sharedStrings");
  for (const auto string : shared.empty() ? pugi::xml_node() : archive.xml(shared)) {
    if (is(string, "si")) strings.push_back(string_text(string));
  }
  Book book{.counts_from_1904 = attribute(child(root, "workbookPr"), "date1904").as_bool()};
  for (const auto sheet : child(root, "sheets")) {
    if (!is(sheet, "sheet")) continue;
    read_xlsx_sheet(archive, archive.xml(relations[attribute(sheet, "id").value()].file), strings,
                    book.tabs.emplace_back(Tab{attribute(sheet, "name").value()}));
  }
  return book;
}

}  // namespace ferz::workbook
