#include <fmt/format.h>
#include <zip.h>

#include <array>
#include <ixion/address.hpp>
#include <ixion/cell_access.hpp>
#include <ixion/model_context.hpp>
#include <memory>
#include <orcus/orcus_ods.hpp>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/document.hpp>
#include <orcus/spreadsheet/factory.hpp>
#include <orcus/spreadsheet/sheet.hpp>
#include <stdexcept>

#include "apps/workbook/workbook.hpp"

namespace ferz::workbook {
namespace {

/// The sizes that an archive declares may be false, so it is unpacked once to see.
void check_unpacked_size(const std::string& path) {
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) throw std::runtime_error("it is damaged, has a password, or is of another format");
  std::array<char, 1 << 16> block{};
  std::size_t total = 0;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(archive.get(), i, 0), zip_fclose);
    for (zip_int64_t size = 1; size > 0;) {
      size = file ? zip_fread(file.get(), block.data(), block.size()) : -1;
      if (size < 0) throw std::runtime_error("it is damaged, or has a password");
      total += size;
      if (total > max_unpacked_bytes)
        throw std::runtime_error(
            fmt::format("unpacked, it may have at most {} MiB", max_unpacked_bytes >> 20));
    }
  }
}

std::string cell_text(const ixion::cell_access& cell) {
  switch (cell.get_value_type()) {
    case ixion::cell_value_t::string:
      return std::string(cell.get_string_value());
    case ixion::cell_value_t::numeric:
      // A spreadsheet shows no more digits.
      return fmt::format("{:.15g}", cell.get_numeric_value());
    case ixion::cell_value_t::boolean:
      return cell.get_boolean_value() ? "TRUE" : "FALSE";
    case ixion::cell_value_t::empty:
      return {};
    default:
      throw std::runtime_error("an error");
  }
}

}  // namespace

Book read(const std::string& path, bool is_excel) {
  check_unpacked_size(path);
  orcus::spreadsheet::document document({1 << 20, 1 << 14});
  orcus::spreadsheet::import_factory factory(document);
  if (is_excel) {
    orcus::orcus_xlsx(&factory).read_file(path);
  } else {
    orcus::orcus_ods(&factory).read_file(path);
  }
  Book book{.first_year = document.get_origin_date().year};
  std::size_t cells = 0;
  for (int number = 0; number < static_cast<int>(document.get_sheet_count()); ++number) {
    Tab& tab = book.tabs.emplace_back(Tab{std::string(document.get_sheet_name(number))});
    const auto range = document.get_sheet(number)->get_data_range();
    if (!range.valid()) continue;
    cells += (range.last.row + std::size_t{1}) * (range.last.column + std::size_t{1});
    if (cells > max_cells)
      throw std::runtime_error(fmt::format("its sheets may span at most {} cells", max_cells));
    tab.rows.resize(range.last.row + 1);
    for (int row = range.first.row; row <= range.last.row; ++row) {
      for (int column = 0; column <= range.last.column; ++column) {
        try {
          tab.rows[row].push_back(
              cell_text(document.get_model_context().get_cell_access({number, row, column})));
        } catch (const std::exception&) {
          // A formula that failed, or whose result was not saved.
          tab.rows[row].emplace_back(no_value);
        }
      }
    }
  }
  return book;
}

}  // namespace ferz::workbook
