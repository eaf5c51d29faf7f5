#include "csp/parallel/count_job.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "csp/parallel/threads.hpp"

namespace csp::detail {

CountResult run_job(const CountJob& job, const Run& run) {
  const std::size_t units = job.units();
  CountResult result;
  std::size_t done = 0;
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;

  on_threads(static_cast<unsigned>(std::min<std::size_t>(run.threads, units)), run.stop, [&] {
    const auto worker = job.worker(run.stop);
    for (std::size_t unit = next++; unit < units && !run.stop.requested(); unit = next++) {
      const auto solutions = worker->count(unit);
      if (!solutions) break;
      const std::scoped_lock lock(mutex);
      result.solutions += *solutions;
      ++done;
      if (run.progress) run.progress(static_cast<double>(done) / static_cast<double>(units));
    }
    const std::scoped_lock lock(mutex);
    result.stats += worker->stats();
  });
  result.status = count_status(done == units, result.solutions);
  return result;
}

}  // namespace csp::detail
