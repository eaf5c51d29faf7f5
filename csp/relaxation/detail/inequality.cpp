#include "csp/relaxation/detail/inequality.hpp"

#include <algorithm>
#include <cmath>

namespace csp::detail {
namespace {

Wide size_of(Wide number) { return number < 0 ? -number : number; }

}  // namespace

Inequality::Inequality(const LinearProgram& program, std::span<const Multiple> multiples) {
  double largest = 0;
  for (const auto& [row, multiplier] : multiples) {
    if (!std::isfinite(multiplier)) return;
    largest = std::max(largest, std::abs(multiplier));
  }
  if (largest == 0) return;
  // 2^50 for a multiplier, 2^52 for a row and 2^20 rows leave room in 128 bits.
  const int shift = 49 - std::ilogb(largest);
  std::vector<Wide> sums(program.columns.size());
  for (const auto& [number, multiplier] : multiples) {
    const Row& row = program.rows[number];
    const auto whole = static_cast<Value>(std::llround(std::ldexp(multiplier, shift)));
    if (whole == 0 || (whole < 0 && !row.is_equation)) continue;
    for (const auto [column, factor] : row.entries) sums[column] += Wide{whole} * factor;
    bound_ += Wide{whole} * row.bound;
  }
  for (std::uint32_t column = 0; column < sums.size(); ++column) {
    if (sums[column] != 0) terms_.push_back({column, sums[column]});
  }
}

Wide Inequality::room(std::span<const Interval> ranges) const {
  Wide room = bound_;
  for (const auto& [column, factor] : terms_)
    room -= factor * (factor > 0 ? ranges[column].min : ranges[column].max);
  return room;
}

Consequences Inequality::apply(std::span<const Column> columns, std::span<const Interval> ranges,
                               const Store& store) const {
  Consequences found;
  const Wide left = room(ranges);
  if (left < 0) found.conclusions.push_back({std::nullopt, UINT32_MAX, -left - 1, 0});
  for (const auto& [column, factor] : terms_) {
    const Interval range = ranges[column];
    if (left < 0 || size_of(factor) * (range.max - range.min) <= left) continue;
    const auto steps = static_cast<Value>(left / size_of(factor));
    const Column& own = columns[column];
    found.conclusions.push_back(
        {factor > 0 ? own.at_most(range.min + steps) : !own.at_most(range.max - steps - 1), column,
         size_of(factor) * (steps + 1) - left - 1, own.is_atom ? 0 : size_of(factor)});
  }
  if (found.conclusions.empty()) return found;
  for (const auto& [column, factor] : terms_) {
    const Column& own = columns[column];
    const Interval now = ranges[column];
    const Interval root = own.is_atom ? Interval{0, 1} : store.root(own.atom.var);
    if (const Value gain = factor > 0 ? now.min - root.min : root.max - now.max; gain > 0) {
      found.premises.push_back({factor > 0 ? !own.at_most(now.min - 1) : own.at_most(now.max),
                                column, size_of(factor) * gain});
    }
  }
  std::ranges::stable_sort(found.premises, {}, &Consequences::Premise::worth);
  return found;
}

void Consequences::explain(const Conclusion& conclusion, Value slack,
                           std::vector<Atom>& causes) const {
  Wide surplus = conclusion.surplus + conclusion.step * slack;
  for (const auto& [atom, column, worth] : premises) {
    if (column == conclusion.column) continue;
    if (worth <= surplus) {
      surplus -= worth;
    } else {
      causes.push_back(atom);
    }
  }
}

}  // namespace csp::detail
