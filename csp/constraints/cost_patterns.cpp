#include "csp/constraints/detail/pattern_words.hpp"
#include "csp/core/detail/checks.hpp"

namespace csp {
namespace {

class PatternCosts final : public CostTerm {
 public:
  explicit PatternCosts(detail::PatternRule rule) : rule_(std::move(rule)) {}

  [[nodiscard]] std::vector<Var> variables() const override {
    std::vector<Var> vars;
    for (const PieceGroup& group : rule_.groups) {
      for (const Piece& piece : group.pieces) vars.push_back(piece.var);
    }
    return vars;
  }

  [[nodiscard]] Cost cost(std::span<const Value> values) const override {
    Cost total = 0;
    for (const PieceGroup& group : rule_.groups) {
      total += group_cost(group, values.first(group.pieces.size()));
      values = values.subspan(group.pieces.size());
    }
    return total;
  }

  [[nodiscard]] Cost bound(const Store& store) const override {
    Cost total = 0;
    std::vector<Value> values;
    for (const PieceGroup& group : rule_.groups) {
      values.clear();
      for (const Piece& piece : group.pieces) {
        if (!store.fixed(piece.var)) break;
        values.push_back(store.value(piece.var));
      }
      if (values.size() == group.pieces.size()) total += group_cost(group, values);
    }
    return total;
  }

  [[nodiscard]] EvaluatorPtr evaluator(std::span<const Value> values) const override {
    return std::make_unique<detail::PatternWords>(rule_, values);
  }

 private:
  [[nodiscard]] Cost group_cost(const PieceGroup& group, std::span<const Value> values) const {
    const Grid& grid = rule_.grid;
    std::vector<std::uint64_t> words(grid.bands);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!grid.contains(values[i])) continue;
      const Value first = grid.row(values[i]) % grid.band_rows;
      const Value end = std::min(first + group.pieces[i].length, grid.band_rows);
      for (Value row = first; row < end; ++row) {
        words[grid.band(values[i])] |= std::uint64_t{1} << row;
      }
    }
    const auto level = [&](Value band) {
      return rule_.measures[group.measures[band]](words[band]);
    };
    Cost total = 0;
    Cost sum = 0;
    for (Value band = 0; band < grid.bands; ++band) {
      sum += level(band) - (band >= group.window ? level(band - group.window) : 0);
      if (band + 1 >= group.window) total += std::max<Cost>(sum - group.allowance, 0);
    }
    return group.weight * total;
  }

  detail::PatternRule rule_;
};

void normalise(PieceGroup& group, Grid grid, std::size_t measures) {
  detail::checked_weight(group.weight);
  detail::checked_weight(group.allowance);
  if (group.window < 1) throw Error("a window has at least one band");
  group.window = std::min(group.window, grid.bands);
  // The cost is the same, and local search learns more from a part for each band.
  if (group.allowance == 0 && group.window == grid.bands) group.window = 1;
  if (group.measures.empty()) group.measures.resize(grid.bands);
  if (std::ssize(group.measures) != grid.bands ||
      *std::max_element(group.measures.begin(), group.measures.end()) >= measures) {
    throw Error("a group must name one of the measures for each band");
  }
  auto& pieces = group.pieces;
  if (pieces.size() > 0xffff) throw Error("a group has at most 65,535 pieces");
  for (const Piece& piece : pieces) detail::checked_length(piece.length);
  // Of the pieces of one variable, the longest covers all that the others do.
  std::sort(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
    return std::pair(a.var.index(), b.length) < std::pair(b.var.index(), a.length);
  });
  const auto same = [](const Piece& a, const Piece& b) { return a.var == b.var; };
  pieces.erase(std::unique(pieces.begin(), pieces.end(), same), pieces.end());
}

}  // namespace

CostTermPtr pattern_costs(Grid grid, std::vector<PieceGroup> groups,
                          std::vector<Measure> measures) {
  if (detail::checked_grid(grid).band_rows > 64) throw Error("a pattern has at most 64 rows");
  if (groups.size() > (std::size_t{1} << 24) / (grid.bands + 1)) {
    throw Error("patterns take at most 2^24 pairs of a group and a band");
  }
  detail::PatternRule rule{grid, std::move(groups)};
  for (PieceGroup& group : rule.groups) normalise(group, grid, measures.size());
  for (Measure& measure : measures) rule.measures.emplace_back(grid.band_rows, std::move(measure));
  return std::make_shared<PatternCosts>(std::move(rule));
}

}  // namespace csp
