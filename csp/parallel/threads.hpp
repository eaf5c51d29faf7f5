#pragma once

#include <cstddef>
#include <functional>

#include "csp/base/run.hpp"

namespace csp::detail {

/// The number of threads that the process can run at once.
unsigned available_threads();

/// Throws Error for more threads than a run takes.
void check_thread_count(unsigned threads);

/// Runs `work` on up to `threads` threads at once, and waits. An exception stops the run and
/// comes out here.
void on_threads(unsigned threads, Stop& stop, const std::function<void()>& work);

/// A stream of units that are made in order, worked on in parallel, and emitted in order. A unit
/// lives in one of `slots(threads)` places that the implementation owns, so memory stays flat.
class OrderedUnits {
 public:
  static std::size_t slots(unsigned threads) { return 2 * std::size_t{threads}; }

  /// Puts the next unit in the slot, or returns false.
  virtual bool fill(std::size_t slot) = 0;
  virtual void work(std::size_t slot) = 0;
  /// Returns false to end the stream.
  virtual bool emit(std::size_t slot) = 0;

 protected:
  ~OrderedUnits() = default;
};

/// Ending the stream early stops the run, so that the work in flight ends too.
void run_in_order(OrderedUnits& units, const Run& run);

}  // namespace csp::detail
