#include "csp/base/detail/stop.hpp"

#include <condition_variable>
#include <mutex>

namespace csp::detail {

Stop::Stop(const Limits& limits) : cancel_(limits.cancel != nullptr ? limits.cancel : &raised_) {
  // Beyond this the clock's arithmetic would overflow, and no run lasts so long.
  constexpr std::chrono::years forever{100};
  if (!limits.time || *limits.time > forever) return;
  if (limits.time->count() <= 0) {
    request();
    return;
  }
  const auto deadline = start_ + std::chrono::ceil<std::chrono::nanoseconds>(*limits.time);
  timer_ = std::jthread([this, deadline](const std::stop_token& run_ended) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, run_ended, deadline, [] { return false; });
    request();
  });
}

}  // namespace csp::detail
