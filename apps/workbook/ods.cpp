// The cells of an OpenDocument spreadsheet (OASIS ODF 1.3, part 3, section 9).

#include <algorithm>

#include "apps/workbook/archive.hpp"

namespace ferz::workbook {
namespace {

/// Calls `enter` with each node below the root, in order, and goes into those for which it is true.
void walk(pugi::xml_node root, const auto& enter) {
  for (pugi::xml_node node = root.first_child(); !node.empty();) {
    if (enter(node) && !node.first_child().empty()) {
      node = node.first_child();
      continue;
    }
    while (node.next_sibling().empty() && node.parent() != root) node = node.parent();
    node = node.next_sibling();
  }
}

std::string paragraphs(pugi::xml_node cell) {
  std::string text;
  walk(cell, [&](pugi::xml_node node) {
    if (node.parent() == cell && !is(node, "p")) return false;
    if ((is(node, "p") && !text.empty()) || is(node, "line-break")) text += '\n';
    if (is(node, "tab")) text += '\t';
    if (is(node, "s")) text.append(std::min(attribute(node, "c").as_uint(1), 10U), ' ');
    text += node.value();
    return true;
  });
  return text;
}

std::string ods_cell_text(pugi::xml_node cell) {
  // LibreOffice marks an error in an attribute of its own.
  if (std::string_view(cell.attribute("calcext:value-type").value()) == "error") return no_value;
  if (const auto number = attribute(cell, "value")) return number_text(number.as_double());
  if (const auto date = attribute(cell, "date-value")) return date.value();
  std::string time = attribute(cell, "time-value").value();
  if (time.starts_with("PT") && time.find('M') != std::string::npos) {
    std::ranges::replace(time, 'H', ':');
    return time.substr(2, time.find('M') - 2);
  }
  const bool has_result = attribute(cell, "formula").empty() || !child(cell, "p").empty();
  return has_result ? paragraphs(cell) : no_value;
}

void read_ods_row(Archive& archive, pugi::xml_node row, std::size_t number, std::size_t repeats,
                  Tab& tab) {
  for (std::size_t column = 0; const auto cell : row) {
    if (cell.type() != pugi::node_element) continue;
    const std::string text = is(cell, "table-cell") ? ods_cell_text(cell) : "";
    const std::size_t rows =
        std::max<std::size_t>(repeats, attribute(cell, "number-rows-spanned").as_uint());
    const std::size_t end = column + attribute(cell, "number-columns-repeated").as_uint(1);
    for (; column < end && !text.empty(); ++column) archive.put(tab, number, column, text, rows);
    column = end;
  }
}

}  // namespace

Book read_ods(Archive& archive) {
  Book book;
  for (const auto table : child(child(archive.xml("content.xml"), "body"), "spreadsheet")) {
    if (!is(table, "table")) continue;
    Tab& tab = book.tabs.emplace_back(Tab{attribute(table, "name").value()});
    std::size_t rows = 0;
    // Rows may be in groups.
    walk(table, [&](pugi::xml_node node) {
      if (!is(node, "table-row")) return !is(node, "shapes");
      const std::size_t repeats = std::max(attribute(node, "number-rows-repeated").as_uint(), 1U);
      read_ods_row(archive, node, rows, repeats, tab);
      rows += repeats;
      return false;
    });
  }
  return book;
}

}  // namespace ferz::workbook
