#pragma once

#include <functional>

#include "csp/core/evaluator.hpp"

namespace csp::detail {

using EvaluatorMaker = std::function<EvaluatorPtr(std::span<const Value> values)>;

/// Passes every call on to `inner`, and throws Error if an answer differs from a full recount. The
/// recount is the `reset` of an evaluator from `make_referee`.
EvaluatorPtr audited(EvaluatorPtr inner, const EvaluatorMaker& make_referee,
                     std::span<const Value> values);

}  // namespace csp::detail
