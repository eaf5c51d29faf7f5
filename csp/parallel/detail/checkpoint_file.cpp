#include "csp/parallel/detail/checkpoint_file.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "csp/base/detail/replace_file.hpp"
#include "csp/base/error.hpp"
#include "csp/parallel/detail/checkpoint_format.hpp"

namespace csp::detail {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

Error file_error(std::string_view action, const std::string& path, int code) {
  return Error{fmt::format("cannot {} the checkpoint {}: {}", action, path,
                           std::generic_category().message(code))};
}

}  // namespace

std::optional<Ledger> load_checkpoint(const std::string& path) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (status.type() == std::filesystem::file_type::not_found) return std::nullopt;
  if (exists(status) && !is_regular_file(status)) {
    throw Error(path + ": a checkpoint must be a regular file");
  }
  const OpenFile file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw file_error("read", path, errno);
  std::string text;
  std::string block(1 << 16, '\0');
  while (text.size() <= max_checkpoint_bytes && std::feof(file.get()) == 0) {
    text.append(block, 0, std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw file_error("read", path, errno);
  }
  return parse_checkpoint(text, path);
}

void save_checkpoint(const std::string& path, const Ledger& ledger) {
  if (const int error = replace_file(path, format_checkpoint(ledger))) {
    throw file_error("write", path, error);
  }
}

}  // namespace csp::detail
