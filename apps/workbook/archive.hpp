#pragma once

// Both formats are XML files in a ZIP archive. Debian 12's one library for their cells, orcus 0.17,
// drops some without a word: inline strings, times, and all but the last line of a text. So libzip
// and pugixml read the files, and the cells are taken from those.

#include <zip.h>

#include <list>
#include <memory>
#include <pugixml.hpp>
#include <string_view>

#include "apps/workbook/workbook.hpp"

namespace ferz::workbook {

/// Each call throws std::runtime_error for a fault or a limit.
class Archive {
 public:
  explicit Archive(const std::string& path);

  [[nodiscard]] bool has(const std::string& name) const;
  /// The root element of a file, which lasts as long as the archive.
  pugi::xml_node xml(const std::string& name);

  /// Sets a cell, with both numbers from 0, and as many more below it as it spans.
  void put(Tab& tab, std::size_t row, std::size_t column, const std::string& text,
           std::size_t rows = 1);

 private:
  void spend_bytes(std::size_t bytes);

  std::unique_ptr<zip_t, void (*)(zip_t*)> zip_;
  std::list<pugi::xml_document> documents_;
  std::size_t bytes_ = 0;
  std::size_t cells_ = 0;
};

// Programs give a namespace different prefixes, so these go by the rest of a name.

bool is(pugi::xml_node element, std::string_view name);
pugi::xml_node child(pugi::xml_node parent, std::string_view name);
pugi::xml_attribute attribute(pugi::xml_node element, std::string_view name);

/// With the digits that a spreadsheet shows.
std::string number_text(double number);

Book read_xlsx(Archive& archive);
Book read_ods(Archive& archive);

}  // namespace ferz::workbook
