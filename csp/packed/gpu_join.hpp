#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "csp/packed/pattern.hpp"

namespace csp::detail {

/// The join on a CUDA device, for one thread. Threads share the device.
class GpuJoin {
 public:
  /// In place of a span, since the device's compiler is asked for no more than C++17.
  struct Patterns {
    const Pattern* data;
    std::size_t size;
  };

  /// Throws Error if the library was built without CUDA, or there is no device.
  static std::unique_ptr<GpuJoin> make();

  virtual ~GpuJoin() = default;

  /// The number of pairs of patterns, one from each list, that share none of `width` resources.
  /// Throws Error if the device fails.
  virtual std::uint64_t count_disjoint(Patterns first, Patterns second, int width) = 0;
};

}  // namespace csp::detail
