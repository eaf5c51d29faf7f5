#include "csp/parallel/detail/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <future>
#include <vector>

#include "csp/base/error.hpp"
#include "csp/parallel/detail/seats.hpp"

namespace csp::detail {
namespace {

unsigned available_threads() { return static_cast<unsigned>(tbb::info::default_concurrency()); }

#ifdef FERZ_RACES
/// ThreadSanitizer cannot see how oneTBB hands work over, and would take that for races.
void fork_and_join(unsigned threads, const std::function<void()>& work) {
  std::vector<std::future<void>> all(threads);
  for (auto& one : all) one = std::async(std::launch::async, work);
  for (auto& one : all) one.get();
}
#else
void fork_and_join(unsigned threads, const std::function<void()>& work) {
  // Lets a caller have more threads than cores. A lower limit of the application's still holds.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  std::max(threads, available_threads()));
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    tbb::task_group group;
    for (unsigned i = 0; i < threads; ++i) group.run(work);
    group.wait();
  });
}
#endif

}  // namespace

unsigned thread_count(unsigned wanted) {
  if (wanted > 4096) throw Error("a run takes at most 4096 threads");
  return wanted == 0 ? available_threads() : wanted;
}

void on_threads(unsigned threads, Stop& stop, const std::function<void()>& work) {
  if (threads <= 1) return work();
  Seats seats(threads);
  fork_and_join(threads, [&] {
    try {
      seats.take();
      work();
    } catch (...) {
      stop.request();
      throw;
    }
  });
}

}  // namespace csp::detail
