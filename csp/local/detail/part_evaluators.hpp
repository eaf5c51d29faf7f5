#pragma once

#include <vector>

#include "csp/core/evaluator.hpp"

namespace csp::detail {

/// Counts the pairs of equal terms, whose values lie in `range`.
EvaluatorPtr equal_pairs(std::vector<Term> terms, Interval range, std::span<const Value> values);

/// Counts the variables above the limit.
EvaluatorPtr above_limit(std::vector<Var> vars, Term limit, std::span<const Value> values);

}  // namespace csp::detail
