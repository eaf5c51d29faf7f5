#pragma once

#include <optional>
#include <span>
#include <vector>

#include "csp/base/result.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

struct Request;

/// The last value that the model's hints and then `start` give each variable, if its domain has it.
std::vector<Choice> hints_in_force(const Model& model, std::span<const Choice> start);

struct HintedSolution {
  /// Of all variables. They satisfy the model and the assumptions.
  std::optional<std::vector<Value>> values;
  Stats stats;
};

/// The plan's hints, if they are a whole solution. Or else, if the plan allows a search, the best
/// solution that it soon finds with those hints that do not clash. It proves nothing.
HintedSolution solution_from_hints(const Request& request);

}  // namespace csp::detail
