#pragma once

#include <memory>
#include <vector>

#include "csp/packed/cut.hpp"
#include "csp/parallel/count_job.hpp"

namespace csp::detail {

/// A count by split and join, whose units are runs of keys. The masks and the cut must outlive it.
std::unique_ptr<CountJob> split_join_job(const Masks& masks, const Cut& cut,
                                         const std::vector<MaskSymmetry>& symmetries);

}  // namespace csp::detail
