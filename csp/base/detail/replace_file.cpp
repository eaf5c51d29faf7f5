#include "csp/base/detail/replace_file.hpp"
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <random>

namespace csp::detail {

int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

int replace_file(const std::filesystem::path& path, std::string_view contents) {
  std::error_code unresolved;
  const auto target = std::filesystem::weakly_canonical(path, unresolved);
  if (unresolved) return unresolved.value();
  // Hidden, so that a pattern such as `part*` does not match what a crash leaves behind.
  const auto draft = target.parent_path() / fmt::format(".ferz-{:08x}", std::random_device()());
  const int file = ::open(draft.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
  if (file < 0) return errno;

  if (struct stat old{}; ::stat(target.c_str(), &old) == 0) ::fchmod(file, old.st_mode & 0777);
  int error = write_all(file, contents);
  const auto step = [&error](int status) {
    if (status != 0 && error == 0) error = errno;
  };
  step(::fsync(file));
  step(::close(file));
  if (error == 0) step(::rename(draft.c_str(), target.c_str()));
  if (error != 0) ::unlink(draft.c_str());
  return error;
}

}  // namespace csp::detail
