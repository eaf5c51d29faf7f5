#include "problems/common/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>

#include "problems/common/detail/output.hpp"
#include "problems/common/error.hpp"

namespace ferz {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on(std::string_view action, const fs::path& path, int error) {
  throw Error(fmt::format("cannot {} {}: {}", action, path.string(),
                          std::generic_category().message(error)));
}

fs::path final_target(const fs::path& path) {
  std::error_code error;
  auto target = fs::weakly_canonical(path, error);
  return error ? path : target;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored));
}

}  // namespace

std::ifstream open_input(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) fail_on("read", path, EISDIR);
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_on("read", path, errno);
  return file;
}

void detail::check_writable(const fs::path& path) {
  if (is_stream(path)) return;
  const fs::path target = final_target(path);
  std::error_code ignored;
  if (path.empty()) fail_on("write", path, ENOENT);
  if (fs::is_directory(target, ignored)) fail_on("write", path, EISDIR);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  if (::access(folder.c_str(), W_OK) != 0) fail_on("write", path, errno);
  if (::access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail_on("write", path, errno);
}

void detail::make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) fail_on("make the folder", path, error.value());
  if (::access(path.c_str(), W_OK) != 0) fail_on("write", path, errno);
}

void detail::append_file(const fs::path& path, std::string_view contents) {
  const int file = ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) fail_on("write", path, errno);
  const off_t old_size = ::lseek(file, 0, SEEK_END);
  int error = write_all(file, contents);
  if (error != 0) std::ignore = ::ftruncate(file, old_size);
  if (::close(file) != 0 && error == 0) error = errno;
  if (error != 0) fail_on("write", path, error);
}

void detail::FileSet::add(const fs::path& path, std::string_view contents) {
  check_writable(path);
  if (is_stream(path)) return append_file(path, contents);
  Entry& entry = entries_.emplace_back();
  entry.path = path;
  if (const int error = entry.draft.write(path, contents)) fail_on("write", path, error);
}

void detail::FileSet::commit() {
  for (auto& [path, draft] : entries_) {
    if (const int error = draft.commit()) fail_on("write", path, error);
  }
}

void write_file(const fs::path& path, std::string_view contents) {
  FileSet file;
  file.add(path, contents);
  file.commit();
}

}  // namespace ferz
