#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "csp/base/limits.hpp"

namespace csp::detail {

/// The signal that a run must end. Asking costs two loads, so inner loops ask freely: a sleeping
/// thread watches the clock for them.
class Stop {
 public:
  explicit Stop(const Limits& limits = {});

  [[nodiscard]] bool requested() const {
    return raised_.load(std::memory_order_relaxed) || cancel_->load(std::memory_order_relaxed);
  }

  void request() { raised_.store(true, std::memory_order_relaxed); }

  /// The time since construction.
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<bool> raised_ = false;
  const std::atomic<bool>* cancel_;
  std::jthread timer_;
};

}  // namespace csp::detail
