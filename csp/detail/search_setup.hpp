#pragma once

#include <cstdint>

#include "csp/options.hpp"
#include "csp/search/detail/setup.hpp"

namespace csp::detail {

enum class Goal : std::uint8_t { solve, count, list };

/// The parts of the search that the options ask for, or that suit the goal. Throws Error if the
/// options contradict each other.
Setup search_setup(const Model& model, const Options& options, Goal goal);

/// The same with learning, for options that name no strategy.
Setup learning_setup(const Model& model, Options options, Goal goal);

/// Whether an option means nothing outside the search method.
bool implies_search(const Options& options);

}  // namespace csp::detail
