#pragma once

#include <functional>

#include "csp/csp.hpp"
#include "problems/timetable/score.hpp"

namespace ferz::timetable {

struct Result {
  csp::Status status = csp::Status::unknown;
  /// Only ever one that breaks no hard rule.
  std::optional<Timetable> timetable;
  /// The timetable's, from the plain scorer.
  Score score;
  /// When infeasible: why, if counting shows it.
  std::string reason;
  csp::Stats stats;
};

/// The cheapest timetable that it can find within the limits. `on_progress` hears the best cost so
/// far, a few times a second at most. Without a limit or a patience, it goes on to a proof.
Result solve(const Problem& problem, const csp::Options& options = {},
             const csp::LocalOptions& local = {},
             const std::function<void(Cost)>& on_progress = {});

}  // namespace ferz::timetable
