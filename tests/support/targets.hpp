#pragma once

#include "csp/packed/detail/targets.hpp"
// Only after the choice of targets.
#include <hwy/targets.h>

#include <catch2/catch.hpp>

namespace support {

/// Runs `test` once on each SIMD target that the machine has.
template <typename Test>
void on_every_target(const Test& test) {
  struct Restore {
    ~Restore() { choose(0); }
    static void choose(std::int64_t target) {
      hwy::SetSupportedTargetsForTest(target);
      hwy::GetChosenTarget().DeInit();
    }
  } restore;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    Restore::choose(target);
    INFO("SIMD target " << hwy::TargetName(target));
    test();
  }
}

}  // namespace support
