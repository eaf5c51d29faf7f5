#include "apps/flatzinc/equation_tables.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace ferz::flatzinc {

bool EquationTables::add(csp::Model& model, const csp::Linear& zero) {
  constexpr std::size_t most_columns = 4;
  constexpr std::uint64_t most_rows = 1024;
  constexpr std::uint64_t most_rows_in_all = 1 << 21;

  // The widest variable is solved for, under each tuple of the others' values.
  std::vector<csp::Linear::Multiple> sum(zero.multiples().begin(), zero.multiples().end());
  const auto range = [&](const auto& multiple) { return model.domains()[multiple.var.index()]; };
  std::stable_sort(sum.begin(), sum.end(),
                   [&](const auto& x, const auto& y) { return range(x).size() < range(y).size(); });
  const auto solved = sum.back();
  const auto others = std::span(sum).first(sum.size() - 1);
  if (sum.size() > most_columns || solved.factor == 0) return false;
  std::uint64_t tuples = 1;
  for (const auto& multiple : others) tuples *= std::min(range(multiple).size(), most_rows + 1);
  if (tuples > most_rows || rows_ + tuples > most_rows_in_all) return false;
  rows_ += tuples;

  std::vector<std::vector<csp::Value>> rows;
  for (std::uint64_t number = 0; number < tuples; ++number) {
    std::vector<csp::Value> row;
    auto rest = -zero.constant();
    std::uint64_t digits = number;
    for (const auto& multiple : others) {
      row.push_back(range(multiple).min + static_cast<csp::Value>(digits % range(multiple).size()));
      digits /= range(multiple).size();
      rest -= decltype(rest){multiple.factor} * row.back();
    }
    const auto last = rest / solved.factor;
    if (rest % solved.factor != 0 || last < range(solved).min || last > range(solved).max) continue;
    row.push_back(static_cast<csp::Value>(last));
    rows.push_back(std::move(row));
  }
  csp::Terms terms;
  for (const auto& multiple : sum) terms.emplace_back(multiple.var);
  model.add(csp::table(terms, rows));
  return true;
}

}  // namespace ferz::flatzinc
