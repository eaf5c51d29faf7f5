#pragma once

#include <memory>
#include <span>

#include "csp/core/propagator.hpp"

namespace csp::detail {

// Both refer to `terms`, and count on the value propagator beside them to catch the last clash.

std::unique_ptr<Propagator> all_different_bounds(std::span<const Term> terms);
std::unique_ptr<Propagator> all_different_domain(std::span<const Term> terms);

}  // namespace csp::detail
