#pragma once

#include <string_view>

namespace csp {

/// The instruction set that the packed kernels use on this machine, such as "AVX2" or "NEON".
std::string_view simd_target();

}  // namespace csp
