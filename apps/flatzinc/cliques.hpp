#pragma once

#include <vector>

#include "csp/csp.hpp"

namespace ferz::flatzinc {

/// States that the two terms of each pair differ, as few and large all-differents. The pairs of an
/// all-different over views, such as a diagonal, come out as that all-different.
void add_differences(csp::Model& model, const std::vector<std::pair<csp::Term, csp::Term>>& pairs);

}  // namespace ferz::flatzinc
