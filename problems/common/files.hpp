#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace ferz {

/// Throws an Error that says why the file cannot be read.
std::ifstream open_input(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure or a crash leaves the old one whole. It keeps
/// the old file's permissions, follows a link, and writes straight to a device or a pipe. Throws
/// Error.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Adds to the end of a file that exists, in one write. Throws Error.
void append_file(const std::filesystem::path& path, std::string_view contents);

/// Makes a folder and those above it, unless it is there. Throws Error if it cannot be written to.
void make_folder(const std::filesystem::path& path);

/// Throws the Error that `write_file` would, where that can be told before a long run.
void check_writable(const std::filesystem::path& path);

/// Writes all of `bytes` to a file descriptor, and returns 0 or the error number.
int write_all(int descriptor, std::string_view bytes);

}  // namespace ferz
