#include "csp/relaxation/detail/inequality.hpp"

#include <algorithm>
#include <cmath>

#include "csp/constraints/detail/reasoning.hpp"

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
  std::ranges::sort(terms_, {}, [](const Scaled& term) { return size_of(term.factor); });
}

Wide Inequality::room(std::span<const Column> columns, const Store& store) const {
  Wide room = bound_;
  for (const auto& [column, factor] : terms_) {
    const Interval range = columns[column].range(store);
    room -= factor * (factor > 0 ? range.min : range.max);
  }
  return room;
}

std::optional<Atom> Inequality::confine(std::span<const Column> columns, const Store& store,
                                        std::size_t term, Wide room) const {
  const auto& [column, factor] = terms_[term];
  const Interval range = columns[column].range(store);
  if (size_of(factor) * (range.max - range.min) <= room) return std::nullopt;
  const auto steps = static_cast<Value>(room / size_of(factor));
  return factor > 0 ? columns[column].at_most(range.min + steps) : !columns[column].at_most(range.max - steps - 1);
}

/// The terms' bounds overshoot by a surplus, which pays for leaving some of them out.
void Inequality::explain(std::span<const Column> columns, const Change& change, std::size_t term,
                         const Past& past, std::vector<Atom>& causes) const {
  struct Cited {
    Atom atom;
    Wide worth;
  };
  std::vector<Cited> cited;
  Wide surplus = -bound_ - 1;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    const Wide factor = terms_[i].factor;
    const Column& column = columns[terms_[i].column];
    if (change.atom && i == term) {
      const Value kept = column.is_atom ? (factor > 0 ? 0 : 1) : needed_value(*change.atom, column.atom.var, past);
      surplus += factor * (kept + (factor > 0 ? 1 : -1));
      continue;
    }
    const Interval now = column.range(past);
    const Interval root = column.is_atom ? Interval{0, 1} : past.root(column.atom.var);
    const Value gain = factor > 0 ? now.min - root.min : root.max - now.max;
    surplus += factor * (factor > 0 ? now.min : now.max);
    if (gain <= 0) continue;
    cited.push_back({factor > 0 ? !column.at_most(now.min - 1) : column.at_most(now.max), size_of(factor) * gain});
  }
  for (const auto& [atom, worth] : cited) {
    if (worth <= surplus) {
      surplus -= worth;
    } else {
      causes.push_back(atom);
    }
  }
}

}  // namespace csp::detail
