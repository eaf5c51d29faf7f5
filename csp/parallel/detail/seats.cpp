#include "csp/parallel/detail/seats.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace csp::detail {
namespace {

/// Adds the caller's core to those that are taken.
void claim_a_core([[maybe_unused]] std::vector<int>& taken) {
#ifdef __linux__
  cpu_set_t allowed;
  if (std::ranges::count(taken, sched_getcpu()) > 0) {
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t vacant = allowed;
    for (const int core : taken) CPU_CLR(core, &vacant);
    if (CPU_COUNT(&vacant) == 0 || sched_setaffinity(0, sizeof vacant, &vacant) != 0) return;
    sched_setaffinity(0, sizeof allowed, &allowed);
  }
  taken.push_back(sched_getcpu());
#endif
}

}  // namespace

void Seats::take() {
  --awaited_;
  {
    const std::scoped_lock lock(mutex_);
    claim_a_core(taken_);
  }
  // A thread that waits behind this one must run before it can move.
  using Clock = std::chrono::steady_clock;
  const auto until = Clock::now() + std::chrono::microseconds(200);
  while (awaited_ > 0 && Clock::now() < until) std::this_thread::yield();
}

}  // namespace csp::detail
