#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "csp/base/solution.hpp"

namespace csp {

/// What only the local method reads.
struct LocalOptions {
  /// Where it starts. They need not satisfy anything; a value outside its domain is passed over.
  std::vector<Choice> start;
  /// It ends once this many steps in a row have found nothing better. By default it goes on to a
  /// limit or a proof, but a forced local method with no limit has a patience of its own.
  std::optional<std::uint64_t> patience;
  /// On a grid: looks for better solutions only near the start, by repairing it again and again. It
  /// suits costs that charge for each variable that leaves its start. It ends soon, unless there is
  /// a step limit.
  bool stay_near_start = false;
  /// On a grid: hears the assignment that broke least, after each of the ever longer turns that
  /// find no solution. The run ends if it returns false.
  std::function<bool(const Solution& nearest)> on_setback;
  /// For tests: checks every delta against a full recount, and throws Error if they differ.
  bool audit = false;
};

}  // namespace csp
