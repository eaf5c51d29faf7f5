#pragma once

#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

// Events of one name and length with the same periods to choose from, such as the lessons of one
// row, stand in for each other.

/// An event that has another period or room than before. A new one has no `from`.
struct Move {
  Index event = 0;
  std::optional<Placement> from;
  std::optional<Placement> to;
};

/// The fewest moves that lead from one timetable to the other.
std::vector<Move> moves(const Problem& problem, const Timetable& before, const Timetable& after);

/// Soft rules that charge `weight` for a new room, and twice that for a new period.
std::vector<Rule> rules_against_moves(const Problem& problem, const Timetable& before, Cost weight);

/// The events that stand in for each other, in groups.
std::vector<std::vector<Index>> twins(const Problem& problem);

}  // namespace ferz::timetable::detail
