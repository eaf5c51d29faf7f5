#pragma once

#include <memory>

#include "csp/core/order.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// The smallest domain, and among equals the most neighbours that are still open (Brélaz, 1979).
/// With the least value first, it colours a graph as DSATUR does. Neighbours are variables that
/// must differ.
std::unique_ptr<VarChooser> brelaz_order(const Model& model, std::uint64_t seed);

}  // namespace csp::detail
