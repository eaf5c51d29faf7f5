#pragma once

#include "csp/base/budget.hpp"
#include "csp/model/detail/incumbent.hpp"
#include "csp/search/detail/setup.hpp"

namespace csp::detail {

/// Min-conflicts as textbooks give it, for any model: it checks every value of the variable that it
/// moves. It ends at a solution or with the budget. The setup gives the seed and the observer.
Stats repair_plainly(const Model& model, const Setup& setup, const Budget& budget,
                     Incumbent& incumbent);

}  // namespace csp::detail
