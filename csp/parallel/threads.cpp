#include "csp/parallel/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>

namespace csp::detail {
namespace {

void in_arena(unsigned threads, const std::function<void()>& body) {
  // Lets a caller have more threads than cores. A lower limit of the application's still holds.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  std::max(threads, available_threads()));
  tbb::task_arena(static_cast<int>(threads)).execute(body);
}

template <typename Work>
auto stopping_on_error(Stop& stop, const Work& work) {
  try {
    return work();
  } catch (...) {
    stop.request();
    throw;
  }
}

}  // namespace

unsigned available_threads() { return static_cast<unsigned>(tbb::info::default_concurrency()); }

void on_threads(unsigned threads, Stop& stop, const std::function<void()>& work) {
  if (threads <= 1) {
    work();
    return;
  }
  in_arena(threads, [&] {
    tbb::task_group group;
    for (unsigned i = 0; i < threads; ++i) group.run([&] { stopping_on_error(stop, work); });
    group.wait();
  });
}

void run_in_order(OrderedUnits& units, const Run& run) {
  const std::size_t slots = OrderedUnits::slots(run.threads);
  if (slots == 1) {
    while (units.fill(0)) {
      units.work(0);
      if (!units.emit(0)) break;
    }
    return;
  }
  std::size_t made = 0;
  std::atomic<bool> ended = false;
  const auto fill = [&](tbb::flow_control& flow) {
    const std::size_t slot = made++ % slots;
    if (ended || !units.fill(slot)) flow.stop();
    return slot;
  };
  const auto work = [&](std::size_t slot) {
    units.work(slot);
    return slot;
  };
  const auto emit = [&](std::size_t slot) {
    if (ended || stopping_on_error(run.stop, [&] { return units.emit(slot); })) return;
    ended = true;
    run.stop.request();
  };
  in_arena(run.threads, [&] {
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        slots, tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, fill) &
                   tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work) &
                   tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, emit));
  });
}

}  // namespace csp::detail
