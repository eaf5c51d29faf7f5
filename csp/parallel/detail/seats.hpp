#pragma once

#include <atomic>
#include <mutex>
#include <vector>

namespace csp::detail {

/// Spreads the threads of one run over the cores. Linux may start a thread on its parent's core
/// while another is idle, and part them only some 10 ms later, which is much of a short run.
class Seats {
 public:
  explicit Seats(unsigned threads) : awaited_(threads) {}

  /// Each thread calls it once. If another took its core, it moves to a free one that it is
  /// allowed. It is not bound there, so the system may move it again.
  void take();

 private:
  std::atomic<unsigned> awaited_;
  std::mutex mutex_;
  std::vector<int> taken_;
};

}  // namespace csp::detail
