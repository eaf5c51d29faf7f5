#include "apps/ferz/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>

#include "apps/ferz/status_line.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::cli {

Progress::Progress(std::optional<double> time_limit) : time_limit_(time_limit) {
  if (isatty(STDERR_FILENO) == 0) return;
  ticker_ = std::jthread([this](const std::stop_token& ended) {
    using namespace std::chrono_literals;
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex_);
    bool shown = false;
    while (!sleeper.wait_for(lock, ended, shown ? 250ms : 1000ms,
                             [&] { return ended.stop_requested(); })) {
      show();
      shown = true;
    }
    show_status({});
  });
}

void Progress::set_share(double share) {
  const std::scoped_lock lock(mutex_);
  if (!first_share_ || share < share_) {
    first_share_ = share;
    first_seconds_ = stopwatch_.seconds();
  }
  share_ = share;
}

void Progress::set_note(std::string note) {
  const std::scoped_lock lock(mutex_);
  note_ = std::move(note);
}

void Progress::show() const {
  const double seconds = stopwatch_.seconds();
  std::string line = format_duration(seconds);
  if (first_share_ && share_ > *first_share_) {
    const double pace = (seconds - first_seconds_) / (share_ - *first_share_);
    line += fmt::format(", {:.1f}% done, about {} left", 100 * share_,
                        format_duration(pace * (1 - share_)));
  } else if (time_limit_) {
    line += ", at most " + format_duration(std::max(*time_limit_ - seconds, 0.0)) + " left";
  }
  if (!note_.empty()) line += ", " + note_;
  show_status(line);
}

}  // namespace ferz::cli
