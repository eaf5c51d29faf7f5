#pragma once

#include <memory>

#include "csp/core/detail/guide.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// One propagator for the linear relaxation of a whole model, which must outlive it. It is only for
/// a learning search, and does nothing unless `Simplex::available`.
std::unique_ptr<Guide> linear_relaxation(const Model& model);

}  // namespace csp::detail
