#pragma once

#include "csp/csp.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

// The solver's reading of tallies and pairings, as the functions that the engine tabulates.

/// The periods of the day that the rule marks, as bits.
std::uint64_t marked_bits(const Problem& problem, const Tally& rule, int day);

csp::Measure measure(Tally::Of of, int threshold, std::uint64_t marked);

/// For two events of these lengths.
csp::RowRelation relation(const Problem& problem, Pairing::Is is, int amount, int first_length,
                          int second_length);

}  // namespace ferz::timetable::detail
