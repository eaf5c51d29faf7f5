#include <bit>

#include "csp/constraints/grid_index.hpp"

namespace csp {
namespace {

/// The measure of a band's rows, from a table if the band is low enough for one.
class PatternMeasure {
 public:
  PatternMeasure(Value band_rows, std::function<Cost(std::uint64_t)> function)
      : function_(std::move(function)) {
    if (band_rows > 16) return;
    for (std::uint64_t rows = 0; rows >> band_rows == 0; ++rows) table_.push_back(compute(rows));
  }

  Cost operator()(std::uint64_t rows) const {
    return table_.empty() ? compute(rows) : table_[rows];
  }

  [[nodiscard]] const std::uint16_t* table() const {
    return table_.empty() ? nullptr : table_.data();
  }

 private:
  [[nodiscard]] std::uint16_t compute(std::uint64_t rows) const {
    const Cost measure = function_(rows);
    if (measure < 0 || measure > 0xffff) throw Error("a measure lies outside 0 to 65,535");
    return static_cast<std::uint16_t>(measure);
  }

  std::function<Cost(std::uint64_t)> function_;
  std::vector<std::uint16_t> table_;
};

/// Keeps the rows that each group covers in each band, as a word.
class PatternWords final : public Evaluator {
 public:
  PatternWords(Grid grid, std::span<const PieceGroup> groups, const PatternMeasure& measure,
               std::span<const Value> values)
      : grid_(grid), groups_(groups), measure_(measure), values_(values), spots_(grid) {
    detail::ByVariable<Member>::Entries entries;
    for (std::size_t g = 0; g < groups.size(); ++g) {
      for (const Piece& piece : groups[g].pieces) {
        entries.push_back({piece.var.index(),
                           {~std::uint64_t{0} >> (64 - std::min<Value>(piece.length, 64)),
                            static_cast<std::uint32_t>(g * (grid.bands + 1)),
                            static_cast<std::int32_t>(groups[g].weight)}});
      }
    }
    members_ = {values.size(), entries};
    undo_.resize(2 * entries.size());
    for (Value cell = 0; cell <= grid.cells(); ++cell) {
      const detail::Spot& spot = spots_[cell];
      const auto row = spot.left == 0 ? 0 : static_cast<std::uint32_t>(grid.band_rows) - spot.left;
      const auto below = spot.left == 0 ? 0 : ~std::uint64_t{0} >> (64 - spot.left) << row;
      starts_.push_back({below, spot.band, row});
    }
  }

  Cost reset() override {
    words_.assign(groups_.size() * (grid_.bands + 1), 0);
    counts_.assign(words_.size() * grid_.band_rows, 0);
    doubles_ = 0;
    Cost total = 0;
    for (const PieceGroup& group : groups_) total += group.weight * grid_.bands * measure_(0);
    for (std::uint32_t var = 0; var < values_.size(); ++var) total += count(var, values_[var], 1);
    return total;
  }

  Cost delta(Move move) override {
    if (doubles_ == 0 && measure_.table() != nullptr) return word_delta(move);
    Cost total = 0;
    for (const Shift& s : move) total += count(s.var, s.from, -1) + count(s.var, s.to, 1);
    for (const Shift& s : move) {
      count(s.var, s.to, -1);
      count(s.var, s.from, 1);
    }
    return total;
  }

  void commit(Move move) override {
    for (const Shift& shift : move) {
      count(shift.var, shift.from, -1);
      count(shift.var, shift.to, 1);
    }
  }

  bool culprits(std::vector<std::uint32_t>& out) override {
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      const auto words = std::span(words_).subspan(g * (grid_.bands + 1), grid_.bands);
      if (std::none_of(words.begin(), words.end(), [&](auto w) { return measure_(w) > 0; }))
        continue;
      for (const Piece& piece : groups_[g].pieces) out.push_back(piece.var.index());
    }
    return true;
  }

 private:
  struct Member {
    /// As many low bits as the piece is long.
    std::uint64_t shape;
    std::uint32_t first_word;
    std::int32_t weight;
  };

  struct Start {
    /// The rows from here to the end of the band.
    std::uint64_t below;
    std::uint32_t band;
    std::uint32_t row;

    [[nodiscard]] std::uint64_t rows(const Member& member) const {
      return member.shape << row & below;
    }
  };

  [[nodiscard]] Start start(Value value) const {
    return starts_[std::min<std::uint64_t>(value, starts_.size() - 1)];
  }

  /// While no group covers a row twice, a piece that leaves frees its rows, and words are enough.
  Cost word_delta(Move move) {
    const std::uint16_t* table = measure_.table();
    std::uint64_t* words = words_.data();
    Cost total = 0;
    if (move.size() == 1) {
      const Start from = start(move[0].from);
      const Start to = start(move[0].to);
      const std::uint64_t same_band = from.band == to.band ? ~std::uint64_t{0} : 0;
      for (const Member& member : members_[move[0].var]) {
        const std::uint64_t left = words[member.first_word + from.band];
        const std::uint64_t freed = from.rows(member);
        const std::uint64_t entered = words[member.first_word + to.band] & ~(freed & same_band);
        total += Cost{member.weight} * (table[left & ~freed] - table[left] +
                                        table[entered | to.rows(member)] - table[entered]);
      }
      return total;
    }
    auto* undo = undo_.data();
    for (const bool entering : {false, true}) {
      for (const Shift& shift : move) {
        const Start at = start(entering ? shift.to : shift.from);
        for (const Member& member : members_[shift.var]) {
          std::uint64_t& word = words[member.first_word + at.band];
          const std::uint64_t old = word;
          *undo++ = {&word, old};
          word = entering ? old | at.rows(member) : old & ~at.rows(member);
          total += Cost{member.weight} * (table[word] - table[old]);
        }
      }
    }
    for (; undo != undo_.data(); --undo) *undo[-1].first = undo[-1].second;
    return total;
  }

  /// Adds or takes away a variable's pieces, and returns the change in cost.
  Cost count(std::uint32_t var, Value value, int sign) {
    const Start at = start(value);
    Cost total = 0;
    for (const Member& member : members_[var]) {
      const std::size_t index = member.first_word + at.band;
      const Cost before = measure_(words_[index]);
      for (std::uint64_t rows = at.rows(member); rows != 0; rows &= rows - 1) {
        std::int32_t& pieces = counts_[index * grid_.band_rows + std::countr_zero(rows)];
        const std::int32_t others = sign > 0 ? pieces++ : --pieces;
        if (others == 0) {
          words_[index] ^= rows & -rows;
        } else {
          doubles_ += sign;
        }
      }
      total += member.weight * (measure_(words_[index]) - before);
    }
    return total;
  }

  Grid grid_;
  std::span<const PieceGroup> groups_;
  const PatternMeasure& measure_;
  std::span<const Value> values_;
  detail::Spots spots_;
  std::vector<Start> starts_;
  detail::ByVariable<Member> members_;
  /// By group and band, with one more band, always empty, for what is off the grid.
  std::vector<std::uint64_t> words_;
  std::vector<std::int32_t> counts_;
  std::int64_t doubles_ = 0;
  std::vector<std::pair<std::uint64_t*, std::uint64_t>> undo_;
};

class PatternCosts final : public CostTerm {
 public:
  PatternCosts(Grid grid, std::vector<PieceGroup> groups, PatternMeasure measure)
      : grid_(grid), groups_(std::move(groups)), measure_(std::move(measure)) {}

  [[nodiscard]] std::vector<Var> variables() const override {
    std::vector<Var> vars;
    for (const PieceGroup& group : groups_) {
      for (const Piece& piece : group.pieces) vars.push_back(piece.var);
    }
    return vars;
  }

  [[nodiscard]] Cost cost(std::span<const Value> values) const override {
    Cost total = 0;
    for (const PieceGroup& group : groups_) {
      total += group_cost(group, values.first(group.pieces.size()));
      values = values.subspan(group.pieces.size());
    }
    return total;
  }

  [[nodiscard]] Cost bound(const Store& store) const override {
    Cost total = 0;
    std::vector<Value> values;
    for (const PieceGroup& group : groups_) {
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
    return std::make_unique<PatternWords>(grid_, groups_, measure_, values);
  }

 private:
  [[nodiscard]] Cost group_cost(const PieceGroup& group, std::span<const Value> values) const {
    std::vector<std::uint64_t> words(grid_.bands);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!grid_.contains(values[i])) continue;
      const Value first = grid_.row(values[i]) % grid_.band_rows;
      const Value end = std::min(first + group.pieces[i].length, grid_.band_rows);
      for (Value row = first; row < end; ++row)
        words[grid_.band(values[i])] |= std::uint64_t{1} << row;
    }
    Cost total = 0;
    for (const std::uint64_t word : words) total += group.weight * measure_(word);
    return total;
  }

  Grid grid_;
  std::vector<PieceGroup> groups_;
  PatternMeasure measure_;
};

}  // namespace

CostTermPtr pattern_costs(Grid grid, std::vector<PieceGroup> groups,
                          std::function<Cost(std::uint64_t rows)> measure) {
  if (detail::checked_grid(grid).band_rows > 64) throw Error("a pattern has at most 64 rows");
  if (!measure) throw Error("a measure is null");
  for (PieceGroup& group : groups) {
    detail::checked_weight(group.weight);
    auto& pieces = group.pieces;
    for (const Piece& piece : pieces) detail::checked_length(piece.length);
    // Of the pieces of one variable, the longest covers all that the others do.
    std::sort(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
      return std::pair(a.var.index(), b.length) < std::pair(b.var.index(), a.length);
    });
    const auto same = [](const Piece& a, const Piece& b) { return a.var == b.var; };
    pieces.erase(std::unique(pieces.begin(), pieces.end(), same), pieces.end());
  }
  return std::make_shared<PatternCosts>(grid, std::move(groups),
                                        PatternMeasure(grid.band_rows, std::move(measure)));
}

}  // namespace csp
