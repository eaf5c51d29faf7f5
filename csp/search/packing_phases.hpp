#pragma once

#include <vector>

#include "csp/model/model.hpp"
#include "csp/search/phase.hpp"

namespace csp {

/// For each `bin_packing` of the model, the phase that packs by first fit decreasing. A free search
/// without phases starts so; with phases of your own, put these first.
std::vector<Phase> packing_phases(const Model& model);

}  // namespace csp
