#include <algorithm>

#include "csp/base/detail/lists.hpp"
#include "csp/core/detail/checks.hpp"
#include "csp/grid/costs.hpp"
#include "csp/grid/detail/weighted_adviser.hpp"

namespace csp {
namespace {

Cost outside(Value count, Value least, Value most) {
  return std::max<Value>(least - count, 0) + std::max<Value>(count - most, 0);
}

Cost bin_breach(const Occupancy& group, Value count) {
  return count == 0 && group.may_be_empty ? 0 : outside(count, group.least_each, group.most_each);
}

/// Calls `visit` once with each bin that a piece touches from this cell.
void each_bin(Grid grid, const Occupancy& group, Value cell, Value length, const auto& visit) {
  if (!grid.contains(cell)) return;
  const Value first = group.by_column ? grid.column(cell) : grid.row(cell);
  const Value span = group.by_column || length == 1
                         ? 1
                         : std::min(length, grid.band_rows - first % grid.band_rows);
  const auto begin = group.bins.begin() + first;
  for (auto bin = begin; bin != begin + span; ++bin) {
    if (*bin && std::find(begin, bin, *bin) == bin) visit(**bin);
  }
}

/// By number: whether there is such a bin.
std::vector<bool> existing_bins(const Occupancy& group) {
  std::vector<bool> exists(group.bins.size());
  for (const auto bin : group.bins) {
    if (bin) exists[*bin] = true;
  }
  return exists;
}

/// Its parts are, for each group, the number of bins in use and then each bin.
class BinCounts final : public detail::WeightedAdviser<BinCounts> {
 public:
  BinCounts(Grid grid, std::span<const Occupancy> groups, std::span<const Value> values)
      : grid_(grid), values_(values) {
    detail::ByVariable<Member>::Entries entries;
    for (const Occupancy& group : groups) {
      const auto first = static_cast<std::uint32_t>(parts_.size());
      for (const Piece& piece : group.pieces)
        entries.push_back({piece.var.index(), {first, piece.length}});
      parts_.push_back({&group, first});
      add_part(group.weight);
      for (const bool exists : existing_bins(group)) {
        parts_.push_back({&group, first});
        add_part(exists ? group.weight : 0);
      }
    }
    members_ = {values.size(), entries};
  }

  Cost reset() override {
    reset_weights();
    Cost total = 0;
    for (std::uint32_t part = 0; part < parts_.size(); ++part) {
      parts_[part].count = 0;
      total += weight_of(part) * violation(part);
      note(part);
    }
    for (std::uint32_t var = 0; var < values_.size(); ++var) total += count(var, values_[var], 1);
    return total;
  }

  Cost delta(Move move) override {
    return detail::delta_by_trial(move, [this](auto... step) { return count(step...); });
  }

  void commit(Move move) override {
    commit_by_count(move, [this](auto... step) { return count(step...); });
  }

  bool culprits(std::vector<std::uint32_t>& out) override {
    for (const std::uint32_t number : broken()) {
      const Part& part = parts_[number];
      const bool is_overfull = number != part.first && part.count > part.group->most_each;
      for (const Piece& piece : part.group->pieces) {
        bool guilty = !is_overfull;
        each_bin(grid_, *part.group, values_[piece.var.index()], piece.length,
                 [&](std::uint32_t bin) { guilty = guilty || part.first + 1 + bin == number; });
        if (guilty) out.push_back(piece.var.index());
      }
    }
    return true;
  }

  /// It guesses that the variable finds the best column.
  bool add_row_deltas(std::uint32_t var, std::span<float> deltas) override {
    if (std::ssize(deltas) != grid_.rows()) return false;
    const auto leaving = static_cast<float>(count(var, values_[var], -1));
    for (Value row = 0; row < grid_.rows(); ++row)
      deltas[row] += leaving + static_cast<float>(entering(var, grid_.cell(row, 0), false));
    count(var, values_[var], 1);
    return true;
  }

  std::optional<Cost> column_price(const Shift& shift) override {
    const auto by_column = [&](const Member& member) {
      return parts_[member.first].group->by_column;
    };
    if (std::ranges::none_of(members_[shift.var], by_column)) return 0;
    count(shift.var, shift.from, -1);
    const Cost price = entering(shift.var, shift.to, true);
    count(shift.var, shift.from, 1);
    return std::max<Cost>(price, 0);
  }

  [[nodiscard]] Cost violation(std::uint32_t number) const {
    const auto& [group, first, count] = parts_[number];
    return number == first ? outside(count, group->least_used, group->most_used)
                           : bin_breach(*group, count);
  }

 private:
  struct Member {
    /// The first part of its group.
    std::uint32_t first;
    Value length;
  };

  struct Part {
    const Occupancy* group;
    std::uint32_t first;
    Value count = 0;
  };

  // These return the change in cost.

  Cost change(std::uint32_t part, int sign) {
    const Cost before = violation(part);
    parts_[part].count += sign;
    note_if_committing(part);
    return weight_of(part) * (violation(part) - before);
  }

  Cost count(const Member& member, Value cell, int sign) {
    Cost total = 0;
    each_bin(grid_, *parts_[member.first].group, cell, member.length, [&](std::uint32_t bin) {
      total += change(member.first + 1 + bin, sign);
      if (parts_[member.first + 1 + bin].count == (sign > 0 ? 1 : 0))
        total += change(member.first, sign);
    });
    return total;
  }

  Cost count(std::uint32_t var, Value cell, int sign) {
    Cost total = 0;
    for (const Member& member : members_[var]) total += count(member, cell, sign);
    return total;
  }

  /// Of the groups on one axis, and without making it.
  Cost entering(std::uint32_t var, Value cell, bool by_column) {
    Cost total = 0;
    for (const Member& member : members_[var]) {
      if (parts_[member.first].group->by_column != by_column) continue;
      total += count(member, cell, 1);
      count(member, cell, -1);
    }
    return total;
  }

  Grid grid_;
  std::span<const Value> values_;
  std::vector<Part> parts_;
  detail::ByVariable<Member> members_;
};

class OccupancyCosts final : public CostTerm {
 public:
  OccupancyCosts(Grid grid, std::vector<Occupancy> groups)
      : grid_(grid), groups_(std::move(groups)) {}

  [[nodiscard]] std::vector<Var> variables() const override {
    std::vector<Var> vars;
    for (const Occupancy& group : groups_) {
      for (const Piece& piece : group.pieces) vars.push_back(piece.var);
    }
    return vars;
  }

  [[nodiscard]] Cost cost(std::span<const Value> values) const override {
    Cost total = 0;
    auto value = values.begin();
    for (const Occupancy& group : groups_) {
      std::vector<Value> counts(group.bins.size());
      for (const Piece& piece : group.pieces)
        each_bin(grid_, group, *value++, piece.length, [&](std::uint32_t bin) { ++counts[bin]; });
      const auto exists = existing_bins(group);
      Cost breaches = outside(std::ssize(counts) - std::ranges::count(counts, 0), group.least_used,
                              group.most_used);
      for (std::size_t bin = 0; bin < counts.size(); ++bin)
        breaches += exists[bin] ? bin_breach(group, counts[bin]) : 0;
      total += group.weight * breaches;
    }
    return total;
  }

  [[nodiscard]] EvaluatorPtr evaluator(std::span<const Value> values) const override {
    return std::make_unique<BinCounts>(grid_, groups_, values);
  }

 private:
  Grid grid_;
  std::vector<Occupancy> groups_;
};

}  // namespace

CostTermPtr occupancy_costs(Grid grid, std::vector<Occupancy> groups) {
  detail::checked_grid(grid);
  for (const Occupancy& group : groups) {
    for (const Cost number : {group.weight, group.least_each, group.least_used})
      detail::checked_weight(number);
    for (const Piece& piece : group.pieces) detail::checked_length(piece.length);
    const auto is_beyond = [&](auto bin) { return bin >= group.bins.size(); };
    if (std::ssize(group.bins) != (group.by_column ? grid.columns : grid.rows()) ||
        std::ranges::any_of(group.bins, is_beyond) ||
        std::min(group.most_each, group.most_used) < 0) {
      throw Error(
          "an occupancy needs an entry for each row or column, bins among those, and limits from "
          "0");
    }
  }
  return std::make_shared<OccupancyCosts>(grid, std::move(groups));
}

}  // namespace csp
