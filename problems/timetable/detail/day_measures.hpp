#pragma once

// What a tally measures on one day, stated once for the solver. The same formula runs on the bits
// of a word for local search, on Booleans for a proof, and on trends to tell whether more events
// can ever lower it. The plain scorer has a statement of its own.
//
// A `day` has sets of periods, with the operators & | ~, and gives numbers:
//
//   busy, marked, pause   the sets of the tally
//   since(s), until(s)    the periods from the first of s on, and up to the last
//   after(s)              each period that directly follows one of s
//   arrivals(s)           the next period at any site after each of s
//   count(s), any(s)      how many, and 1 if there are some
//   number(n), least(a, b), most(a, b)
//   over_sites(f)         the sum of f(here, elsewhere), for the busy periods of each site

#include <algorithm>

#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// The periods that end a run of so many of the set.
auto run_ends(const auto& day, auto set, int length) {
  for (int left = std::min(length, 65); left > 1; --left) set = set & day.after(set);
  return set;
}

/// The periods up to so many after one of the set, as long as no marked one begins.
auto soon_after(const auto& day, auto set, int distance) {
  auto soon = set & ~set;
  for (int left = std::min(distance, 64); left > 0; --left) {
    set = day.after(set) & ~day.marked;
    soon = soon | set;
  }
  return soon;
}

/// Calls `use` with the formula, which takes a day.
auto with_formula(Tally::Of of, int threshold, const auto& use) {
  using Of = Tally::Of;
  switch (of) {
    case Of::busy_days:
      return use([](const auto& day) { return day.any(day.busy); });
    case Of::free_days:
      return use([](const auto& day) { return day.number(1) - day.any(day.busy); });
    case Of::gaps:
      return use([=](const auto& day) {
        const auto gaps = day.since(day.busy) & day.until(day.busy) & ~day.busy & ~day.marked;
        return day.count(gaps) - day.least(day.count(gaps & day.pause), day.number(threshold));
      });
    case Of::lateness:
      return use([](const auto& day) {
        return day.count(~day.since(day.busy) & day.until(day.busy) & ~day.marked);
      });
    case Of::long_runs:
      return use(
          [=](const auto& day) { return day.count(run_ends(day, day.busy, threshold + 1)); });
    case Of::shortfall:
      return use([=](const auto& day) {
        return day.most(day.number(threshold) - day.count(day.busy), day.number(0));
      });
    case Of::thin_days:
      return use([=](const auto& day) {
        const auto busy = day.count(day.busy);
        return day.most(day.least(day.number(threshold) - busy, busy), day.number(0));
      });
    case Of::missed:
      return use([](const auto& day) { return day.count(day.marked & ~day.busy); });
    case Of::no_pause:
      return use([=](const auto& day) {
        return day.any(run_ends(day, day.marked, threshold)) -
               day.any(run_ends(day, day.marked & ~day.busy, threshold));
      });
    case Of::hurried:
      return use([=](const auto& day) {
        return day.over_sites([&](const auto& here, const auto& elsewhere) {
          return day.count(here & soon_after(day, elsewhere, threshold));
        });
      });
    case Of::site_changes:
      return use([](const auto& day) {
        return day.over_sites([&](const auto& here, const auto& elsewhere) {
          return day.count(here & day.arrivals(elsewhere));
        });
      });
    case Of::marked_periods:
      return use([](const auto& day) { return day.count(day.busy & day.marked); });
    case Of::marked_days:
      return use([](const auto& day) { return day.any(day.busy & day.marked); });
    case Of::long_span:
      return use([=](const auto& day) {
        const auto span = day.count(day.since(day.busy) & day.until(day.busy));
        return day.most(span - day.number(threshold), day.number(0));
      });
    case Of::periods:
    case Of::starts:
      break;
  }
  return use([](const auto& day) { return day.count(day.busy); });
}

}  // namespace ferz::timetable::detail
