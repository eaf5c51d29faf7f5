#include "csp/constraints/detail/pattern_words.hpp"
#include "csp/base/detail/by_variable.hpp"

#include <bit>

namespace csp::detail {
namespace {

std::uint64_t low_rows(Value count) {
  return ~std::uint64_t{0} >> (64 - std::min<Value>(count, 64));
}

}  // namespace

PatternMeasure::PatternMeasure(Value band_rows, Measure function) : function_(std::move(function)) {
  if (!function_) throw Error("a measure is null");
  if (band_rows > 13) return;
  for (std::uint64_t rows = 0; rows >> band_rows == 0; ++rows) table_.push_back(compute(rows));
}

std::uint16_t PatternMeasure::compute(std::uint64_t rows) const {
  const Cost measure = function_(rows);
  if (measure < 0 || measure > 0xffff) throw Error("a measure lies outside 0 to 65,535");
  return static_cast<std::uint16_t>(measure);
}

PatternWords::PatternWords(const PatternRule& rule, std::span<const Value> values)
    : rule_(rule), values_(values) {
  const auto bands = static_cast<std::uint32_t>(rule.grid.bands);
  ByVariable<Member>::Entries entries;
  for (std::uint32_t g = 0; g < rule.groups.size(); ++g) {
    const PieceGroup& group = rule.groups[g];
    for (const Piece& piece : group.pieces) {
      entries.push_back({piece.var.index(), {low_rows(piece.length), g * (bands + 1)}});
    }
    const auto width = static_cast<std::uint32_t>(group.window);
    const auto first = static_cast<std::uint32_t>(windows_.size());
    for (std::uint32_t band = 0; band + width <= bands; ++band) {
      windows_.push_back({g, band});
      stresses_.add_part(group.weight);
    }
    for (std::uint32_t band = 0; band < bands; ++band) {
      words_.push_back({.table = rule.measures[group.measures[band]].table(),
                        .measure = group.measures[band],
                        .first_window = first + std::max(band + 1, width) - width,
                        .end_window = first + std::min(band, bands - width) + 1});
    }
    // It never changes, so any window will do.
    words_.push_back(words_.back());
    sliding_ = sliding_ || (width > 1 && width < bands);
  }
  members_ = {values.size(), entries};
  undo_.resize(2 * entries.size());
  const Spots spots(rule.grid);
  for (Value cell = 0; cell < rule.grid.cells(); ++cell) {
    const auto row = static_cast<std::uint32_t>(rule.grid.band_rows) - spots[cell].left;
    starts_.push_back({low_rows(spots[cell].left) << row, spots[cell].band, row});
  }
  starts_.push_back({0, bands, 0});
}

Cost PatternWords::reset() {
  stresses_.reset();
  counts_.assign(words_.size() * rule_.grid.band_rows, 0);
  for (Word& word : words_) word.rows = word.twice = 0;
  excesses_.clear();
  Cost total = 0;
  for (const auto& [g, first_band] : windows_) {
    const PieceGroup& group = rule_.groups[g];
    Cost excess = -group.allowance;
    for (Value i = 0; i < group.window; ++i) {
      excess += rule_.measures[group.measures[first_band + i]](0);
    }
    total += group.weight * std::max<Cost>(excess, 0);
    stresses_.note(static_cast<std::uint32_t>(excesses_.size()));
    excesses_.push_back(excess);
  }
  for (std::uint32_t var = 0; var < values_.size(); ++var) total += count(var, values_[var], 1);
  return total;
}

/// Returns the change in cost.
inline Cost PatternWords::rewrite(Word& word, std::uint64_t rows) {
  const Cost change = level(word, rows) - level(word, word.rows);
  word.rows = rows;
  Cost total = 0;
  auto window = word.first_window;
  do {
    total += price(window, change);
    excesses_[window] += change;
  } while (++window < word.end_window);
  return total;
}

/// Adds or takes away a variable's pieces, and returns the change in cost.
Cost PatternWords::count(std::uint32_t var, Value value, int sign) {
  const Start at = start(value);
  Cost total = 0;
  for (const Member& member : members_[var]) {
    const std::size_t index = member.first_word + at.band;
    Word& word = words_[index];
    std::uint64_t covered = word.rows;
    for (std::uint64_t rows = at.rows(member); rows != 0; rows &= rows - 1) {
      std::uint16_t& pieces = counts_[index * rule_.grid.band_rows + std::countr_zero(rows)];
      const int others = sign > 0 ? pieces++ : --pieces;
      if (others == 0) covered ^= rows & -rows;
      if (others == 1) word.twice ^= rows & -rows;
    }
    total += rewrite(word, covered);
  }
  return total;
}

inline Cost PatternWords::shift_delta(const Shift& shift) const {
  const Start from = start(shift.from);
  const Start to = start(shift.to);
  const std::uint64_t same_band = from.band == to.band ? ~std::uint64_t{0} : 0;
  Cost total = 0;
  for (const Member& member : members_[shift.var]) {
    const Word& left = words_[member.first_word + from.band];
    const Word& entered = words_[member.first_word + to.band];
    const std::uint64_t freed = from.rows(member) & ~left.twice;
    const std::uint64_t before = entered.rows & ~(freed & same_band);
    const Cost out = level(left, left.rows & ~freed) - level(left, left.rows);
    const Cost in = level(entered, before | to.rows(member)) - level(entered, before);
    const Cost carried = left.first_window == entered.first_window ? out : 0;
    total += price(left.first_window, out - carried) + price(entered.first_window, in + carried);
  }
  return total;
}

Cost PatternWords::counted_delta(Move move) {
  Cost total = 0;
  for (const Shift& s : move) total += count(s.var, s.from, -1) + count(s.var, s.to, 1);
  for (const Shift& shift : move) {
    count(shift.var, shift.to, -1);
    count(shift.var, shift.from, 1);
  }
  return total;
}

Cost PatternWords::delta(Move move) {
  if (move.size() == 1 && !sliding_) return shift_delta(move[0]);
  Cost total = 0;
  auto* undo = undo_.data();
  // Words are enough, unless a piece leaves a row that it shares.
  std::uint64_t shared = 0;
  for (const bool entering : {false, true}) {
    for (const Shift& shift : move) {
      const Start at = start(entering ? shift.to : shift.from);
      for (const Member& member : members_[shift.var]) {
        Word& word = words_[member.first_word + at.band];
        *undo++ = {&word, word.rows, excesses_[word.first_window]};
        shared |= entering ? 0 : word.twice & at.rows(member);
        total +=
            rewrite(word, entering ? word.rows | at.rows(member) : word.rows & ~at.rows(member));
      }
    }
  }
  while (undo != undo_.data()) {
    const auto [word, rows, excess] = *--undo;
    if (sliding_) rewrite(*word, rows);
    word->rows = rows;
    excesses_[word->first_window] = excess;
  }
  return shared == 0 ? total : counted_delta(move);
}

void PatternWords::commit(Move move) {
  for (const Shift& shift : move) {
    count(shift.var, shift.from, -1);
    count(shift.var, shift.to, 1);
    for (const Member& member : members_[shift.var]) {
      for (const Value value : {shift.from, shift.to}) {
        const Word& word = words_[member.first_word + start(value).band];
        for (auto window = word.first_window; window < word.end_window; ++window) {
          if (excesses_[window] > 0) stresses_.note(window);
        }
      }
    }
  }
}

bool PatternWords::culprits(std::vector<std::uint32_t>& out) {
  ++turn_;
  for (const std::uint32_t window : stresses_.broken(Excess{excesses_})) {
    const PieceGroup& group = rule_.groups[windows_[window].group];
    // A piece from another band may fill a gap, but there are many, so they take turns.
    const std::size_t turns = std::min<std::size_t>(group.pieces.size(), 6);
    for (std::size_t i = 0; i < group.pieces.size(); ++i) {
      const std::uint32_t var = group.pieces[i].var.index();
      const bool inside = start(values_[var]).band - windows_[window].first_band < group.window;
      if (inside || i % turns == turn_ % turns) out.push_back(var);
    }
  }
  return true;
}

inline void PatternWords::add_band_deltas(const Word& word, std::uint64_t shape, float base,
                                          float* deltas) const {
  const auto height = static_cast<int>(rule_.grid.band_rows);
  const std::uint64_t all = low_rows(height);
  const std::int32_t now = level(word, word.rows);
  for (auto window = word.first_window; window < word.end_window; ++window) {
    const auto weight = static_cast<float>(stresses_.weight(window));
    const auto excess = static_cast<std::int32_t>(std::max<Cost>(excesses_[window], -0x10000));
    base -= weight * static_cast<float>(std::max(excess, 0));
    for (int row = 0; row < height; ++row) {
      const std::int32_t after = excess - now + level(word, word.rows | (shape << row & all));
      deltas[row] += base + weight * static_cast<float>(std::max(after, 0));
    }
    base = 0;
  }
}

bool PatternWords::add_row_deltas(std::uint32_t var, std::span<float> deltas) {
  if (std::ssize(deltas) != rule_.grid.rows()) return false;
  const Start from = start(values_[var]);
  for (const Member& member : members_[var]) {
    Word& left = words_[member.first_word + from.band];
    const std::uint64_t rows = left.rows;
    const auto leaving =
        static_cast<float>(rewrite(left, rows & ~(from.rows(member) & ~left.twice)));
    for (Value band = 0; band < rule_.grid.bands; ++band) {
      add_band_deltas(words_[member.first_word + band], member.shape, leaving,
                      &deltas[band * rule_.grid.band_rows]);
    }
    rewrite(left, rows);
  }
  return true;
}

}  // namespace csp::detail
