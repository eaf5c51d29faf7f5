#pragma once

// Include this before any Highway header.
//
// The kernels keep vectors in arrays, which the scalable Arm and RISC-V targets do not allow; Arm
// runs NEON. SSSE3 has no population count, and gains too little over the portable code.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
