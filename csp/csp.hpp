#pragma once

// The whole public interface of the engine.

// IWYU pragma: begin_exports
#include "csp/base/budget.hpp"
#include "csp/base/random.hpp"
#include "csp/batch.hpp"
#include "csp/conflict.hpp"
#include "csp/constraints/all_different.hpp"
#include "csp/constraints/arithmetic.hpp"
#include "csp/constraints/compare.hpp"
#include "csp/constraints/counting.hpp"
#include "csp/constraints/expression.hpp"
#include "csp/constraints/linear.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/constraints/lookup.hpp"
#include "csp/constraints/over_expressions.hpp"
#include "csp/constraints/packing.hpp"
#include "csp/constraints/predicate.hpp"
#include "csp/constraints/price.hpp"
#include "csp/constraints/scheduling.hpp"
#include "csp/constraints/sequence.hpp"
#include "csp/core/adviser.hpp"
#include "csp/core/call.hpp"
#include "csp/estimate.hpp"
#include "csp/grid/adviser.hpp"
#include "csp/grid/costs.hpp"
#include "csp/grid/rules.hpp"
#include "csp/model/model.hpp"
#include "csp/packed/simd.hpp"
#include "csp/solve.hpp"
#include "csp/write.hpp"
// IWYU pragma: end_exports
