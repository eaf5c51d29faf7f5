#include "apps/workbook/archive.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace ferz::workbook {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

}  // namespace

Archive::Archive(const std::string& path)
    : zip_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard) {
  if (!zip_) throw std::runtime_error("it is damaged, has a password, or is of another format");
}

bool Archive::has(const std::string& name) const {
  return zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

void Archive::spend_bytes(std::size_t bytes) {
  bytes_ += bytes;
  if (bytes_ > max_unpacked_bytes)
    throw std::runtime_error(
        fmt::format("unpacked, it may have at most {} MiB", max_unpacked_bytes >> 20));
}

pugi::xml_node Archive::xml(const std::string& name) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen(zip_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
  // The size that the archive declares may be false.
  std::string text;
  std::array<char, 1 << 16> block{};
  for (zip_int64_t size = 1; size > 0;) {
    size = file ? zip_fread(file.get(), block.data(), block.size()) : -1;
    if (size < 0)
      throw std::runtime_error("it is damaged, has a password, or is of another format");
    spend_bytes(size);
    text.append(block.data(), size);
  }
  pugi::xml_document& document = documents_.emplace_back();
  if (!document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata))
    throw std::runtime_error("it is damaged, or has a password");
  return document.document_element();
}

void Archive::put(Tab& tab, std::size_t row, std::size_t column, const std::string& text,
                  std::size_t rows) {
  const auto widen = [&](auto& list, std::size_t size) {
    if (size <= list.size()) return;
    cells_ += std::min(size - list.size(), max_cells + 1);
    if (cells_ > max_cells)
      throw std::runtime_error(fmt::format("its sheets may span at most {} cells", max_cells));
    list.resize(size);
  };
  for (std::size_t at = row; at < row + rows && !text.empty(); ++at) {
    widen(tab.rows, at + 1);
    widen(tab.rows[at], column + 1);
    spend_bytes(text.size());
    tab.rows[at][column] = text;
  }
}

bool is(pugi::xml_node element, std::string_view name) {
  return local_name(element.name()) == name;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node element) { return is(element, name); });
}

pugi::xml_attribute attribute(pugi::xml_node element, std::string_view name) {
  return element.find_attribute(
      [&](pugi::xml_attribute one) { return local_name(one.name()) == name; });
}

std::string number_text(double number) { return fmt::format("{:.15g}", number); }

Book read(const std::string& path) {
  Archive archive(path);
  return archive.has("content.xml") ? read_ods(archive) : read_xlsx(archive);
}

}  // namespace ferz::workbook
