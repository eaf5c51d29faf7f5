// What a build without FERZ_CUDA has in place of gpu_join.cu.

#include "csp/base/error.hpp"
#include "csp/packed/gpu_join.hpp"

namespace csp::detail {

std::unique_ptr<GpuJoin> GpuJoin::make() {
  throw Error("this build has no GPU kernel: configure it with -DFERZ_CUDA=ON");
}

}  // namespace csp::detail
