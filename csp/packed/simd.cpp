#include "csp/packed/simd.hpp"

#include "csp/packed/detail/targets.hpp"

#include <hwy/targets.h>

namespace csp {
namespace detail {
namespace {

std::vector<Target> find_targets() {
  std::vector<Target> found;
#if HWY_ARCH_X86
  const auto offer = [&](std::size_t place, std::int64_t target, bool runs_here) {
    if (runs_here && (HWY_TARGETS & target) != 0 && target != HWY_STATIC_TARGET)
      found.push_back({place, hwy::TargetName(target)});
  };
  // These are the features that hwy/ops/set_macros-inl.h turns on for each target, less those for
  // ciphers and half floats, which no kernel uses. They include the operating system's support.
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") &&
                    __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw");
  offer(0, HWY_AVX3, avx3);
  offer(1, HWY_AVX2, avx2);
  offer(2, HWY_SSE4, sse4);
#endif
  // The compiler's own target, such as NEON or plain C++.
  found.push_back({3, hwy::TargetName(HWY_STATIC_TARGET)});
  return found;
}

}  // namespace

const std::vector<Target>& usable_targets() {
  static const std::vector<Target> targets = find_targets();
  return targets;
}

std::atomic<const Target*>& chosen_target() {
  static std::atomic<const Target*> target = &usable_targets().front();
  return target;
}

}  // namespace detail

std::string_view simd_target() { return detail::chosen_target().load()->name; }

}  // namespace csp
