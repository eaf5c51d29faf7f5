#include "csp/packed/simd.hpp"

#include "csp/packed/detail/targets.hpp"

#include <hwy/targets.h>

namespace csp {

std::string_view simd_target() {
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

}  // namespace csp
