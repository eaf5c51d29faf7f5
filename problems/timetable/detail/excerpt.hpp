#pragma once

#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// The problem of just these events, less those that may stay unplaced, with what the hard rules
/// demand of them whatever the others do. If it has no valid timetable, neither has the whole.
Problem excerpt(const Problem& problem, std::vector<Index> events);

/// The different labels of the rules, in the order in which they first come.
std::vector<std::string> labels(const Problem& problem);

/// The different origins of these events.
std::vector<std::string> origins(const Problem& problem, const std::vector<Index>& events);

/// Whether it is a hard rule that its events start together, as the options of a block do.
bool is_tie(const Rule& rule);

/// Whether the rule, once broken, stays broken whatever other events are placed.
bool only_worsens(const Rule& rule);

}  // namespace ferz::timetable::detail
