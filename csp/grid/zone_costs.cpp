#include "csp/base/detail/lists.hpp"
#include "csp/grid/detail/piece_groups.hpp"
#include "csp/grid/detail/weighted_adviser.hpp"

namespace csp {
namespace {

struct ZoneRule {
  Grid grid;
  std::vector<std::optional<std::uint32_t>> zones;
  std::vector<PieceGroup> groups;
  std::vector<ZoneMeasure> measures;

  [[nodiscard]] bool counts(Value cell) const {
    return grid.contains(cell) && zones[grid.column(cell)];
  }
};

/// The rows that some pieces of one band cover, zone by zone.
class ZoneWords {
 public:
  void add(const ZoneRule& rule, Value cell, Value length) {
    const std::uint32_t zone = *rule.zones[rule.grid.column(cell)];
    const auto at = static_cast<std::size_t>(std::ranges::find(zones_, zone) - zones_.begin());
    if (at == zones_.size()) {
      zones_.push_back(zone);
      words_.push_back(0);
    }
    const Value height = rule.grid.band_rows;
    words_[at] |=
        detail::low_rows(length) << rule.grid.row(cell) % height & detail::low_rows(height);
  }

  /// Afterwards it is empty.
  Cost measure(const ZoneMeasure& function) {
    const Cost level = detail::checked_measure(function(words_));
    zones_.clear();
    words_.clear();
    return level;
  }

 private:
  std::vector<std::uint32_t> zones_;
  std::vector<std::uint64_t> words_;
};

/// Keeps the pieces that each group has in each band. They are few, so a band is measured afresh.
class ZoneBands final : public detail::WeightedAdviser<ZoneBands> {
 public:
  ZoneBands(const ZoneRule& rule, std::span<const Value> values) : rule_(rule), values_(values) {
    detail::ByVariable<Member>::Entries entries;
    for (std::uint32_t g = 0; g < rule.groups.size(); ++g) {
      const PieceGroup& group = rule.groups[g];
      for (const Piece& piece : group.pieces)
        entries.push_back({piece.var.index(), {g, piece.length}});
      // A window has the number of its first band. The last few of a group stay empty.
      for (Value band = 0; band < rule.grid.bands; ++band) add_part(group.weight);
    }
    members_ = {values.size(), entries};
  }

  Cost reset() override {
    reset_weights();
    bands_.assign(rule_.groups.size() * rule_.grid.bands, {});
    Cost total = 0;
    for (std::uint32_t g = 0; g < rule_.groups.size(); ++g) {
      for (Value band = 0; band < rule_.grid.bands; ++band)
        bands_[index(g, band)].excess = -rule_.groups[g].allowance;
      for (Value band = 0; band < rule_.grid.bands; ++band) total += measure(g, band);
    }
    for (std::uint32_t var = 0; var < values_.size(); ++var) total += count(var, values_[var], 1);
    for (std::uint32_t window = 0; window < bands_.size(); ++window) note(window);
    return total;
  }

  Cost delta(Move move) override {
    return detail::delta_by_trial(move, [this](auto... step) { return count(step...); });
  }

  void commit(Move move) override {
    noting_ = true;
    for (const Shift& shift : move) {
      count(shift.var, shift.from, -1);
      count(shift.var, shift.to, 1);
    }
    noting_ = false;
  }

  bool culprits(std::vector<std::uint32_t>& out) override {
    for (const std::uint32_t window : broken()) {
      const PieceGroup& group = rule_.groups[window / rule_.grid.bands];
      const std::size_t before = out.size();
      for (const Band& band : std::span(bands_).subspan(window, group.window)) {
        for (const Held& held : band.pieces) out.push_back(held.var);
      }
      if (out.size() > before) continue;
      for (const Piece& piece : group.pieces) out.push_back(piece.var.index());
    }
    return true;
  }

  /// It guesses that the variable stays in its zone.
  bool add_row_deltas(std::uint32_t var, std::span<float> deltas) override {
    const Value from = values_[var];
    if (std::ssize(deltas) != rule_.grid.rows()) return false;
    if (!rule_.counts(from)) return true;
    const Cost leaving = count(var, from, -1);
    for (Value row = 0; row < rule_.grid.rows(); ++row) {
      deltas[row] += static_cast<float>(
          leaving + entering(var, rule_.grid.cell(row, rule_.grid.column(from))));
    }
    count(var, from, 1);
    return true;
  }

  std::optional<Cost> column_price(const Shift& shift) override {
    count(shift.var, shift.from, -1);
    const Cost price = entering(shift.var, shift.to);
    count(shift.var, shift.from, 1);
    return std::max<Cost>(price, 0);
  }

  [[nodiscard]] Cost violation(std::uint32_t window) const {
    return std::max<Cost>(bands_[window].excess, 0);
  }

 private:
  struct Member {
    std::uint32_t group;
    Value length;
  };

  struct Held {
    std::uint32_t var;
    Value cell;
    Value length;
  };

  struct Band {
    std::vector<Held> pieces;
    Cost level = 0;
    /// Of the window that starts here: its sum less its allowance.
    Cost excess = 0;
  };

  [[nodiscard]] std::uint32_t index(std::uint32_t group, Value band) const {
    return static_cast<std::uint32_t>(group * rule_.grid.bands + band);
  }

  /// Returns the change in cost since it was last measured.
  Cost measure(std::uint32_t g, Value number) {
    const PieceGroup& group = rule_.groups[g];
    Band& band = bands_[index(g, number)];
    for (const Held& held : band.pieces) words_.add(rule_, held.cell, held.length);
    const Cost level = words_.measure(rule_.measures[group.measures[number]]);
    const Cost change = level - std::exchange(band.level, level);
    const Value last = std::min(number, rule_.grid.bands - group.window);
    Cost total = 0;
    for (Value first = std::max<Value>(number + 1 - group.window, 0); first <= last; ++first) {
      const std::uint32_t window = index(g, first);
      const Cost before = violation(window);
      bands_[window].excess += change;
      total += weight_of(window) * (violation(window) - before);
      if (noting_) note(window);
    }
    return total;
  }

  /// Adds or takes away a variable's pieces, and returns the change in cost.
  Cost count(std::uint32_t var, Value cell, int sign) {
    if (!rule_.counts(cell)) return 0;
    const Value band = rule_.grid.band(cell);
    Cost total = 0;
    for (const auto [group, length] : members_[var]) {
      auto& pieces = bands_[index(group, band)].pieces;
      if (sign > 0) {
        pieces.push_back({var, cell, length});
      } else {
        *std::ranges::find(pieces, var, &Held::var) = pieces.back();
        pieces.pop_back();
      }
      total += measure(group, band);
    }
    return total;
  }

  Cost entering(std::uint32_t var, Value cell) {
    const Cost price = count(var, cell, 1);
    count(var, cell, -1);
    return price;
  }

  const ZoneRule& rule_;
  std::span<const Value> values_;
  detail::ByVariable<Member> members_;
  /// By group and band.
  std::vector<Band> bands_;
  ZoneWords words_;
  bool noting_ = false;
};

class ZoneCosts final : public detail::PieceGroupCosts {
 public:
  explicit ZoneCosts(ZoneRule rule) : rule_(std::move(rule)) {}

  [[nodiscard]] EvaluatorPtr evaluator(std::span<const Value> values) const override {
    return std::make_unique<ZoneBands>(rule_, values);
  }

 private:
  [[nodiscard]] std::span<const PieceGroup> groups() const override { return rule_.groups; }

  [[nodiscard]] std::vector<Cost> levels(const PieceGroup& group,
                                         std::span<const Value> values) const override {
    std::vector<ZoneWords> words(rule_.grid.bands);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (rule_.counts(values[i]))
        words[rule_.grid.band(values[i])].add(rule_, values[i], group.pieces[i].length);
    }
    std::vector<Cost> all(words.size());
    for (std::size_t band = 0; band < all.size(); ++band)
      all[band] = words[band].measure(rule_.measures[group.measures[band]]);
    return all;
  }

  ZoneRule rule_;
};

}  // namespace

CostTermPtr zone_costs(Grid grid, std::vector<std::optional<std::uint32_t>> zones,
                       std::vector<PieceGroup> groups, std::vector<ZoneMeasure> measures) {
  detail::normalise(groups, grid, measures.size());
  if (std::ssize(zones) != grid.columns) throw Error("zones need an entry for each column");
  if (std::ranges::any_of(measures, std::logical_not())) throw Error("a measure is null");
  return std::make_shared<ZoneCosts>(
      ZoneRule{grid, std::move(zones), std::move(groups), std::move(measures)});
}

}  // namespace csp
