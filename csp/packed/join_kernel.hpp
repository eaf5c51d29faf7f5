#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "csp/base/stop.hpp"

namespace csp::detail {

/// The SIMD half of split and join, for one thread. A *pattern* is the set of shared resources that
/// one assignment of a half takes.
class JoinKernel {
 public:
  /// The kernel may read this many words past the end of a list.
  static constexpr std::size_t padding = 8;

  /// Assignments of one quarter.
  struct List {
    const std::uint64_t* inner;
    const std::uint64_t* outer;
    std::size_t size;
  };

  /// Each assignment of one list goes with each of the other that shares no inner resource.
  struct Product {
    List left;
    List right;
  };

  /// `chunks` is the number of bytes in use in a pattern. Once the run stops, results are wrong.
  static std::unique_ptr<JoinKernel> make(int chunks, const Stop& stop);

  virtual ~JoinKernel() = default;

  /// Makes the patterns of half 0 or 1, and returns their number.
  virtual std::size_t assemble(std::size_t half, std::span<const Product> products) = 0;

  /// The number of pairs of patterns, one from each half, that share no resource.
  virtual std::uint64_t count_disjoint() = 0;
};

}  // namespace csp::detail
