#pragma once

#include "problems/timetable/solve.hpp"

namespace ferz::timetable {

/// What `fewest_periods` has found.
struct Fewest {
  /// Those of the result's timetable; without one, the most that were tried.
  int periods = 0;
  /// Proven: fewer cannot do.
  int lower_bound = 1;
  Result result;
};

/// The cheapest timetable that it can find in as few periods as it can. `with_periods` states the
/// problem, which more periods must not make harder. With `Request::from` it uses no fewer periods
/// than that timetable does. The status is `optimal` only if both are proven.
Fewest fewest_periods(const std::function<Problem(int periods)>& with_periods,
                      const Request& request);

}  // namespace ferz::timetable
