#pragma once

#include "csp/base/detail/by_variable.hpp"
#include "csp/constraints/detail/grid_index.hpp"
#include "csp/constraints/detail/stresses.hpp"
#include "csp/core/detail/adviser.hpp"

namespace csp::detail {

/// The measure of a band's rows, from a table if the band is low enough for one.
class PatternMeasure {
 public:
  PatternMeasure(Value band_rows, Measure function);

  std::int32_t operator()(std::uint64_t rows) const {
    return table_.empty() ? compute(rows) : table_[rows];
  }

  [[nodiscard]] const std::uint16_t* table() const {
    return table_.empty() ? nullptr : table_.data();
  }

 private:
  [[nodiscard]] std::uint16_t compute(std::uint64_t rows) const;

  Measure function_;
  std::vector<std::uint16_t> table_;
};

/// Each group has a measure for each band, a window that fits the grid, and one piece a variable.
struct PatternRule {
  Grid grid;
  std::vector<PieceGroup> groups;
  std::vector<PatternMeasure> measures;
};

/// Keeps the rows that each group covers in each band, as a word, and the sum of each window.
class PatternWords final : public Adviser {
 public:
  PatternWords(const PatternRule& rule, std::span<const Value> values);

  Cost reset() override;
  Cost delta(Move move) override;
  void commit(Move move) override;
  bool culprits(std::vector<std::uint32_t>& out) override;
  bool add_row_deltas(std::uint32_t var, std::span<float> deltas) override;
  std::optional<Cost> column_price(const Shift& /*shift*/) override { return 0; }
  Cost stress() override { return stresses_.stress(Excess{excesses_}); }
  Cost relax() override { return stresses_.relax(Excess{excesses_}); }

 private:
  struct Member {
    /// As many low bits as the piece is long.
    std::uint64_t shape;
    std::uint32_t first_word;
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

  struct Word {
    std::uint64_t rows = 0;
    /// The rows that are covered more than once.
    std::uint64_t twice = 0;
    const std::uint16_t* table = nullptr;
    std::uint32_t measure = 0;
    /// The windows that hold this band.
    std::uint32_t first_window = 0;
    std::uint32_t end_window = 0;
  };

  struct Window {
    std::uint32_t group;
    std::uint32_t first_band;
  };

  /// A word, with what it and its first window held before a trial.
  struct Undo {
    Word* word;
    std::uint64_t rows;
    Cost excess;
  };

  struct Excess {
    const std::vector<Cost>& excesses;
    Cost operator()(std::uint32_t window) const { return std::max<Cost>(excesses[window], 0); }
  };

  [[nodiscard]] Start start(Value value) const {
    return starts_[std::min<std::uint64_t>(value, starts_.size() - 1)];
  }

  [[nodiscard]] std::int32_t level(const Word& word, std::uint64_t rows) const {
    return word.table != nullptr ? word.table[rows] : rule_.measures[word.measure](rows);
  }

  /// What it costs to add `change` to the window.
  [[nodiscard]] Cost price(std::uint32_t window, Cost change) const {
    const Cost excess = excesses_[window];
    return stresses_.weight(window) *
           (std::max<Cost>(excess + change, 0) - std::max<Cost>(excess, 0));
  }

  Cost rewrite(Word& word, std::uint64_t rows);
  Cost count(std::uint32_t var, Value value, int sign);
  [[nodiscard]] Cost shift_delta(const Shift& shift) const;
  Cost counted_delta(Move move);
  void add_band_deltas(const Word& word, std::uint64_t shape, float base, float* deltas) const;

  const PatternRule& rule_;
  std::span<const Value> values_;
  std::vector<Start> starts_;
  ByVariable<Member> members_;
  /// By group and band, with one more band, always empty, for what is off the grid.
  std::vector<Word> words_;
  std::vector<std::uint16_t> counts_;
  std::vector<Window> windows_;
  /// Each window's sum less its allowance.
  std::vector<Cost> excesses_;
  Stresses stresses_;
  /// Whether some band lies in several windows of a group.
  bool sliding_ = false;
  std::size_t turn_ = 0;
  std::vector<Undo> undo_;
};

}  // namespace csp::detail
