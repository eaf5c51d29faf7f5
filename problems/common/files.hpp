#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

#include "problems/common/error.hpp"

namespace ferz {

/// Opens a file for `Lines`. Throws an Error that says why it cannot be read.
std::ifstream open_input(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure or a crash leaves the old one whole. It keeps
/// the old file's permissions, follows a link, and writes straight to a device or a pipe. Throws
/// Error.
void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace ferz
