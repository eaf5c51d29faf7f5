#include "apps/ferz/status_line.hpp"

#include <unistd.h>

#include <string>

#include "problems/common/detail/output.hpp"

namespace ferz::cli {
namespace {

std::mutex status_mutex;
bool status_shown = false;

void replace_status(std::string_view text) {
  if (status_shown || !text.empty()) write_all(STDERR_FILENO, std::string("\r\x1b[K").append(text));
  status_shown = !text.empty();
}

}  // namespace

void show_status(std::string_view text) {
  const std::scoped_lock lock(status_mutex);
  replace_status(text);
}

std::unique_lock<std::mutex> make_way_for_output() {
  static const bool shares_terminal = isatty(STDOUT_FILENO) != 0;
  if (!shares_terminal) return {};
  std::unique_lock lock(status_mutex);
  replace_status({});
  return lock;
}

}  // namespace ferz::cli
