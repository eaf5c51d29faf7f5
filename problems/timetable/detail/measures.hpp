#pragma once

#include "csp/csp.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

// The solver's reading of tallies and pairings, as the functions that the engine tabulates.

/// All that a tally's measure of one day depends on.
struct DayMeasure {
  DayMeasure(const Problem& problem, const Tally& rule, int day);

  [[nodiscard]] csp::Measure on_rows() const;
  /// For one that `reads_sites`.
  [[nodiscard]] csp::ZoneMeasure on_sites() const;

  friend auto operator<=>(const DayMeasure&, const DayMeasure&) = default;

  Tally::Of of;
  int threshold;
  bool is_measured;
  /// Periods, as bits.
  std::uint64_t all;
  std::uint64_t marked;
  std::uint64_t pause;
};

// These two follow from the measure's formula.

bool reads_sites(const Tally& rule);
bool never_falls(const Tally& rule);

/// By room: its site, as the rule sees it. The list may be empty.
std::vector<std::optional<Index>> sites_for(const Problem& problem, bool by_room);

/// For two events of these lengths.
csp::RowRelation relation(const Problem& problem, Pairing::Is is, int amount, int first_length,
                          int second_length);

// These two save work, and it is always safe for them to say no.

bool ignores_lengths(Pairing::Is is);
bool ignores_order(Pairing::Is is);

}  // namespace ferz::timetable::detail
