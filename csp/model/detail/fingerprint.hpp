#pragma once

#include <string_view>

#include "csp/base/detail/digest.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// Adds what decides the model's solutions: its domains, and each constraint's parts or else its
/// truth table. With an identity, that and a sample stand for the tables. Without one, it throws
/// Error if they are too large. It reads no propagator, so it outlasts changes to those.
void add_fingerprint(const Model& model, std::string_view identity, Digest& digest);

}  // namespace csp::detail
