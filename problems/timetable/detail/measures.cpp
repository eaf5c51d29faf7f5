#include "problems/timetable/detail/measures.hpp"

#include <bit>

namespace ferz::timetable::detail {
namespace {

std::uint64_t before_first(std::uint64_t busy) { return busy == 0 ? 0 : (busy & -busy) - 1; }

std::uint64_t before_last(std::uint64_t busy) { return before_first(std::bit_floor(busy)); }

/// The periods that have `length` busy ones just before them.
std::uint64_t deep_in_runs(std::uint64_t busy, int length) {
  for (; length > 0 && busy != 0; --length) busy &= busy << 1;
  return busy;
}

/// The period in which an event must start to follow one from `start`, or -1.
csp::Value successor(const std::vector<bool>& breaks, csp::Value day, csp::Value start,
                     csp::Value length) {
  const csp::Value day_end = (start / day + 1) * day;
  csp::Value next = start + length;
  // So each start has at most one partner, and the engine moves the two as one.
  if (next >= day_end || (!breaks.empty() && breaks[next - 1])) return -1;
  while (next < day_end && !breaks.empty() && breaks[next]) ++next;
  return next < day_end ? next : -1;
}

}  // namespace

std::uint64_t marked_bits(const Problem& problem, const Tally& rule, int day) {
  std::uint64_t bits = 0;
  for (int i = 0; i < problem.periods_per_day && !rule.marked.empty(); ++i) {
    if (rule.marked[day * problem.periods_per_day + i]) bits |= std::uint64_t{1} << i;
  }
  return bits;
}

csp::Measure measure(Tally::Of of, int threshold, std::uint64_t marked) {
  using Bits = std::uint64_t;
  switch (of) {
    case Tally::Of::busy_days:
      return [](Bits busy) { return busy != 0 ? 1 : 0; };
    case Tally::Of::free_days:
      return [](Bits busy) { return busy == 0 ? 1 : 0; };
    case Tally::Of::gaps:
      return [=](Bits busy) {
        return std::popcount(before_last(busy) & ~before_first(busy) & ~busy & ~marked);
      };
    case Tally::Of::lateness:
      return [=](Bits busy) { return std::popcount(before_first(busy) & ~marked); };
    case Tally::Of::long_runs:
      return [=](Bits busy) { return std::popcount(deep_in_runs(busy, threshold)); };
    case Tally::Of::shortfall:
      return [=](Bits busy) { return std::max(threshold - std::popcount(busy), 0); };
    case Tally::Of::thin_days:
      return [=](Bits busy) {
        return std::max(std::min(threshold - std::popcount(busy), std::popcount(busy)), 0);
      };
    case Tally::Of::missed:
      return [=](Bits busy) { return std::popcount(marked & ~busy); };
    case Tally::Of::periods:
    case Tally::Of::starts:
      break;
  }
  return [](Bits busy) { return std::popcount(busy); };
}

csp::RowRelation relation(const Problem& problem, Pairing::Is is, int amount, int first_length,
                          int second_length) {
  return [=, day = problem.periods_per_day, breaks = problem.breaks](csp::Value a,
                                                                     csp::Value b) -> Cost {
    const csp::Value days = std::abs(a / day - b / day);
    const csp::Value space = a <= b ? b - a - first_length : a - b - second_length;
    const auto broken = [](bool condition) { return condition ? 1 : 0; };
    switch (is) {
      case Pairing::Is::same_start:
        return broken(a != b);
      case Pairing::Is::same_day:
        return broken(days > 0);
      case Pairing::Is::same_time_of_day:
        return broken((a - b) % day != 0);
      case Pairing::Is::apart:
        return broken(space < 0);
      case Pairing::Is::days_apart:
        return std::max<Cost>(amount - days, 0);
      case Pairing::Is::days_within:
        return broken(days > amount);
      case Pairing::Is::periods_between:
        return broken(days == 0 && space < amount);
      case Pairing::Is::joined_if_same_day:
        return broken(days == 0 && space != 0);
      case Pairing::Is::before:
        return broken(a + first_length > b);
      case Pairing::Is::consecutive:
        return broken(b != successor(breaks, day, a, first_length));
      case Pairing::Is::neighbours:
        return broken(b != successor(breaks, day, a, first_length) &&
                      a != successor(breaks, day, b, second_length));
    }
    return 0;
  };
}

}  // namespace ferz::timetable::detail
