#pragma once

#include <list>

#include "csp/base/detail/replace_file.hpp"
#include "problems/common/files.hpp"

namespace ferz {
inline namespace detail {

/// Files that belong together. None is replaced until all are written, so a full disk does not
/// leave some old and some new. Each call throws as `write_file` does.
class FileSet {
 public:
  /// A device or a pipe is written at once.
  void add(const std::filesystem::path& path, std::string_view contents);
  void commit();

 private:
  struct Entry {
    std::filesystem::path path;
    csp::detail::Draft draft;
  };

  std::list<Entry> entries_;
};

/// Adds to the end of a file that exists. Throws Error, and then has added nothing.
void append_file(const std::filesystem::path& path, std::string_view contents);

/// Makes a folder and those above it, unless it is there. Throws Error if it cannot be written to.
void make_folder(const std::filesystem::path& path);

/// Throws the Error that `write_file` would, where that can be told before a long run.
void check_writable(const std::filesystem::path& path);

using csp::detail::write_all;

}  // namespace detail
}  // namespace ferz
