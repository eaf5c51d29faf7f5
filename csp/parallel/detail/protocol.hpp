#pragma once

#include <chrono>
#include <string_view>

/// The messages within a cluster. Each is a line of words that starts with one of these.
namespace csp::detail::protocol {

// From the leader.

/// A stage begins: the digests of the model, the layout and the cut, the stage, and its recipe.
inline constexpr std::string_view job = "job";
/// The answer to a report that wants some: their numbers. Without any, there are no more.
inline constexpr std::string_view units = "units";
/// The run has stopped.
inline constexpr std::string_view halt = "halt";
/// The count is over: its status, whether the part is finished, and the solutions.
inline constexpr std::string_view end = "end";

// From a follower.

/// How many more units it wants, and the number and count of each that it has finished.
inline constexpr std::string_view report = "report";
/// It has left the stage: whether it was stopped, and its nodes, failures and checks.
inline constexpr std::string_view left = "left";

/// How long a process sleeps when no message has come. MPI's own waits would spin, and take a core
/// from the count.
inline constexpr std::chrono::milliseconds pause{4};

}  // namespace csp::detail::protocol
