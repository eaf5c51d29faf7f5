// The weights of a ClashTable, beyond the 1 that every clash has. A cell has one, and so does a
// pair of neighbours. Few pairs ever do, so each variable has a short list.

#include "csp/base/detail/lists.hpp"
#include "csp/constraints/detail/grid_clashes.hpp"
#include "csp/constraints/detail/stresses.hpp"

namespace csp::detail {

Cost ClashTable::strain(std::uint32_t var, Cover at) const {
  const Cover own = covers_[var];
  Cost total = 0;
  for (auto row = at.first; row < at.end; ++row) {
    total += near_strain_[var * rows_ + row];
    if (at.column >= exclusive_) continue;
    const bool itself = own.column == at.column && own.first <= row && row < own.end;
    const std::size_t cell = row * columns_ + at.column;
    total += Cost{cell_strain_[cell]} * ((in_cell_[cell] & count_) - (itself ? 1 : 0));
  }
  return total;
}

/// As `between`, for the weights.
Cost ClashTable::strain_between(const Shift& a, const Shift& b) const {
  Cost rows = 0;
  Cost total = 0;
  const auto add = [&](Cover x, Cover y, int sign) {
    for (auto row = std::max(x.first, y.first); row < std::min(x.end, y.end); ++row) {
      rows += sign;
      if (x.column == y.column && x.column < exclusive_)
        total += sign * Cost{cell_strain_[row * columns_ + x.column]};
    }
  };
  const Cover a_to = cover(a.var, a.to);
  const Cover b_to = cover(b.var, b.to);
  add(a_to, b_to, 1);
  add(a_to, covers_[b.var], -1);
  add(covers_[a.var], b_to, -1);
  add(covers_[a.var], covers_[b.var], 1);
  if (rows == 0 || !adjacent(a.var, b.var)) return total;
  for (const Strain& entry : strains_[a.var]) {
    if (entry.other == b.var) return total + rows * entry.extra;
  }
  return total;
}

Cost ClashTable::strain_delta(Move move) const {
  Cost total = 0;
  for (std::size_t i = 0; i < move.size(); ++i) {
    const auto var = move[i].var;
    total += strain(var, cover(var, move[i].to)) - strain(var, covers_[var]);
    for (std::size_t j = 0; j < i; ++j) total += strain_between(move[i], move[j]);
  }
  return total;
}

void ClashTable::stamp_strains(std::uint32_t var, Cover at, int sign) {
  for (auto row = at.first; row < at.end; ++row) {
    for (const auto& [other, extra] : strains_[var])
      near_strain_[other * rows_ + row] += sign * extra;
  }
}

bool ClashTable::add_row_deltas(std::uint32_t var, std::span<float> deltas) {
  if (deltas.size() != rows_) return false;
  const bool strained = !strains_.empty();
  const auto now =
      static_cast<float>(clashes(var, covers_[var]) + (strained ? strain(var, covers_[var]) : 0));
  line_.resize(rows_);
  const std::uint32_t count = count_;
  for (std::size_t row = 0, at = var * rows_; row < rows_; ++row, ++at) {
    line_[row] = static_cast<float>(static_cast<std::int32_t>(near_[at] & count) +
                                    (strained ? near_strain_[at] : 0));
  }
  if (lengths_[var] == 1) {
    for (std::size_t row = 0; row < rows_; ++row) deltas[row] += line_[row] - now;
    return true;
  }
  for (std::size_t row = 0; row < rows_; ++row) {
    const Cover at = cover(var, origin_ + static_cast<Value>(row * columns_));
    deltas[row] += std::accumulate(line_.data() + at.first, line_.data() + at.end, -now);
  }
  return true;
}

std::optional<Cost> ClashTable::column_price(const Shift& shift) {
  const Cover at = cover(shift.var, shift.to);
  const Cover own = covers_[shift.var];
  Cost total = 0;
  for (auto row = at.first; at.column < exclusive_ && row < at.end; ++row) {
    const bool itself = own.column == at.column && own.first <= row && row < own.end;
    const std::size_t cell = row * columns_ + at.column;
    total += Cost{1 + (strains_.empty() ? 0 : cell_strain_[cell])} *
             ((in_cell_[cell] & count_) - (itself ? 1 : 0));
  }
  return total;
}

Cost ClashTable::stress() {
  if (strains_.empty()) {
    strains_.resize(values_.size());
    near_strain_.assign(near_.size(), 0);
    cell_strain_.assign(in_cell_.size(), 0);
  }
  std::vector<std::uint32_t> vars;
  culprits(vars);
  std::vector<std::size_t> cells;
  Cost twice = 0;
  for (const std::uint32_t var : vars) {
    const Cover at = covers_[var];
    twice += clashes(var, at);
    scratch_.clear();
    for (auto row = at.first; row < at.end; ++row) {
      if (near_[var * rows_ + row] != 0) row_blockers(var, row, scratch_);
      const std::size_t cell = row * columns_ + at.column;
      if (at.column < exclusive_ && (in_cell_[cell] & count_) > 1) cells.push_back(cell);
    }
    make_set(scratch_);
    auto& list = strains_[var];
    for (const std::uint32_t other : scratch_) {
      auto entry = std::find_if(list.begin(), list.end(), [&](auto e) { return e.other == other; });
      if (entry == list.end()) entry = list.insert(entry, {other, 0});
      ++entry->extra;
      for (auto row = at.first; row < at.end; ++row) ++near_strain_[other * rows_ + row];
    }
  }
  make_set(cells);
  for (const std::size_t cell : cells) ++cell_strain_[cell];
  return twice / 2;
}

Cost ClashTable::relax() {
  Cost twice = 0;
  for (std::uint32_t var = 0; var < strains_.size(); ++var) twice -= strain(var, covers_[var]);
  for (std::uint32_t var = 0; var < strains_.size(); ++var) {
    stamp_strains(var, covers_[var], -1);
    for (Strain& entry : strains_[var])
      entry.extra = static_cast<std::int32_t>(relaxed(entry.extra));
    std::erase_if(strains_[var], [](const Strain& entry) { return entry.extra == 0; });
    stamp_strains(var, covers_[var], 1);
  }
  for (std::int32_t& extra : cell_strain_) extra = static_cast<std::int32_t>(relaxed(extra));
  for (std::uint32_t var = 0; var < strains_.size(); ++var) twice += strain(var, covers_[var]);
  return twice / 2;
}

}  // namespace csp::detail
