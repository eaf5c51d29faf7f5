#pragma once

#include "csp/base/detail/replace_file.hpp"
#include "problems/common/files.hpp"

namespace ferz {
inline namespace detail {

/// Adds to the end of a file that exists. Throws Error, and then has added nothing.
void append_file(const std::filesystem::path& path, std::string_view contents);

/// Makes a folder and those above it, unless it is there. Throws Error if it cannot be written to.
void make_folder(const std::filesystem::path& path);

/// Throws the Error that `write_file` would, where that can be told before a long run.
void check_writable(const std::filesystem::path& path);

using csp::detail::write_all;

}  // namespace detail
}  // namespace ferz
