#pragma once

#include <filesystem>
#include <string_view>

namespace csp::detail {

// Each returns 0, or the error number.

int write_all(int descriptor, std::string_view bytes);

/// Replaces the file in one step, so that a failure or a crash leaves the old one whole. It follows
/// a link and keeps the old permissions.
int replace_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace csp::detail
