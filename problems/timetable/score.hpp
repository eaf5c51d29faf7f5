#pragma once

#include "problems/timetable/problem.hpp"

namespace ferz::timetable {

// A plain scorer that shares nothing with the solver.

/// How a timetable fares under each rule.
struct Score {
  /// The rules of one name.
  struct Item {
    std::string rule;
    bool hard = false;
    /// Violations of a hard rule, or the cost of a soft one.
    Cost amount = 0;
  };

  /// First the hard rules of every timetable: placement, clashes, availability and, if there are
  /// rooms, room clashes. Then the problem's own, by name.
  std::vector<Item> items;
  /// Sentences that name the broken hard rules; at most `max_faults`.
  std::vector<std::string> faults;
  /// The same for the soft rules.
  std::vector<std::string> blemishes;
  /// The events that have a part in breaking a hard rule, in ascending order.
  std::vector<Index> culprits;
  /// The sums of the hard and of the soft items.
  Cost hard_violations = 0;
  Cost cost = 0;

  /// The most sentences in each list.
  static constexpr std::size_t max_faults = 1000;
};

/// A timetable as a file gives it, with a sentence for each entry that has no event to stand for.
struct Given {
  Timetable timetable;
  std::vector<std::string> surplus;
  /// About what the file holds and was not read.
  std::vector<std::string> warnings;
  /// Of an outdated file: what differs by now, other than times and rooms.
  std::vector<std::string> changes;
};

/// Scores a timetable of a valid problem. Each surplus entry is a violation of placement. Throws
/// Error unless there is an entry for each event, within the periods and rooms.
Score score(const Problem& problem, const Timetable& timetable,
            const std::vector<std::string>& surplus = {});

}  // namespace ferz::timetable
