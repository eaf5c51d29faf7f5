#pragma once

#include <filesystem>
#include <string_view>

namespace csp::detail {

// Each returns 0, or the error number.

int write_all(int descriptor, std::string_view bytes);

/// New contents for a file, in a hidden file beside it that goes away unless it is committed. It
/// follows a link and keeps the old permissions.
class Draft {
 public:
  Draft() = default;
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Call it once.
  int write(const std::filesystem::path& path, std::string_view contents);
  /// Replaces the file in one step, so that a failure or a crash leaves the old one whole.
  int commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

/// Writes a draft and commits it.
int replace_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace csp::detail
