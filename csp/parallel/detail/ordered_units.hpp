#pragma once

#include <cstddef>
#include "csp/base/detail/run.hpp"

namespace csp::detail {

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
