// Compact-table (Demeulenaere et al., 2016): a bit for each row that is still possible, and for
// each value of a column the bits of the rows that have it.

#include <bit>
#include <numeric>

#include "csp/base/detail/lists.hpp"
#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/constraints/lookup.hpp"

namespace csp {
namespace {

/// The rows, over distinct variables.
struct TableData {
  struct Column {
    Var var;
    /// Ascending.
    std::vector<Value> values;
    /// For each row, the position of its value.
    std::vector<std::uint32_t> cells;
    /// With few values: all the words of each value's rows, one value after another.
    std::vector<std::uint64_t> dense;
    /// With many: for each value, the words that are not 0, each with its number.
    std::vector<std::vector<std::pair<std::uint32_t, std::uint64_t>>> sparse;
  };

  static constexpr std::size_t most_dense_values = 128;

  std::vector<Column> columns;
  std::size_t rows = 0;
  std::size_t words = 0;

  TableData(const Terms& terms, const std::vector<std::vector<Value>>& given) {
    std::vector<std::size_t> first(terms.size());
    for (std::size_t i = 0; i < terms.size(); ++i) {
      while (terms[first[i]].var() != terms[i].var()) ++first[i];
    }
    std::vector<const std::vector<Value>*> kept;
    for (const auto& row : given) {
      if (row.size() != terms.size()) throw Error("a table's row needs one value for each term");
      bool agrees = true;
      for (std::size_t i = 0; i < row.size(); ++i) {
        agrees = detail::checked(row[i]) - terms[i].offset() ==
                     row[first[i]] - terms[first[i]].offset() &&
                 agrees;
      }
      if (agrees) kept.push_back(&row);
    }
    rows = kept.size();
    words = (rows + 63) / 64;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (first[i] != i) continue;
      std::vector<Value> cells;
      cells.reserve(rows);
      for (const auto* row : kept) cells.push_back((*row)[i] - terms[i].offset());
      add_column(terms[i].var(), cells);
    }
  }

  /// Visits number and bits of a value's words, at least those that are `wanted`, until `visit`
  /// returns true.
  template <typename Visit>
  bool any_word(const Column& column, std::size_t position, std::span<const std::uint32_t> wanted,
                const Visit& visit) const {
    if (column.dense.empty()) {
      const auto& list = column.sparse[position];
      return std::ranges::any_of(list, [&](auto w) { return visit(w.first, w.second); });
    }
    const auto* bits = &column.dense[position * words];
    return std::ranges::any_of(wanted, [&](auto w) { return visit(w, bits[w]); });
  }

  [[nodiscard]] static std::uint32_t position(const Column& column, Value value) {
    const auto found = std::lower_bound(column.values.begin(), column.values.end(), value);
    return static_cast<std::uint32_t>(found - column.values.begin());
  }

 private:
  void add_column(Var var, const std::vector<Value>& cells) {
    Column& column = columns.emplace_back(Column{var, cells});
    detail::make_set(column.values);
    column.values.shrink_to_fit();
    const bool dense = column.values.size() <= most_dense_values;
    dense ? column.dense.resize(column.values.size() * words)
          : column.sparse.resize(column.values.size());
    for (std::size_t row = 0; row < rows; ++row) {
      const auto at = column.cells.emplace_back(position(column, cells[row]));
      const auto bit = std::uint64_t{1} << (row % 64);
      if (dense) {
        column.dense[at * words + row / 64] |= bit;
        continue;
      }
      auto& list = column.sparse[at];
      if (list.empty() || list.back().first != row / 64) list.emplace_back(row / 64, 0);
      list.back().second |= bit;
    }
  }
};

/// The hint is the column.
class CompactTable final : public Propagator {
 public:
  explicit CompactTable(const TableData& table)
      : table_(table),
        alive_(table.words, Trailed(-1)),
        order_(table.words),
        live_words_(static_cast<std::int64_t>(table.words)),
        scratch_(table.words) {
    std::iota(order_.begin(), order_.end(), 0U);
    if (table.rows % 64 != 0) {
      alive_.back() = Trailed(static_cast<std::int64_t>(UINT64_MAX >> (64 - table.rows % 64)));
    }
    for (const auto& column : table.columns) {
      Remaining& left = remaining_.emplace_back();
      left.positions.resize(column.values.size());
      std::iota(left.positions.begin(), left.positions.end(), 0U);
      left.count = Trailed(std::ssize(column.values));
      left.residues.resize(column.values.size());
    }
  }

  void attach(Watches& watches) override {
    for (const auto& column : table_.columns) watches.wake(column.var, Event::domain);
  }

  bool propagate(Store& store) override {
    bool changed = false;
    for (Hint c = 0; c < remaining_.size(); ++c) changed = update(store, c) || changed;
    if (live_words_.get() == 0) return store.fail(0);
    for (Hint c = 0; changed && c < remaining_.size(); ++c) {
      if (!filter(store, c)) return false;
    }
    return true;
  }

  /// Each row that would have allowed the value is ruled out by a value that was gone.
  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    std::fill(scratch_.begin(), scratch_.end(), change.atom ? 0 : UINT64_MAX);
    if (change.atom) {
      const auto& column = table_.columns[change.hint];
      gather(column, TableData::position(column, change.atom->value), order_);
    }
    for (std::size_t w = 0; w < table_.words; ++w) {
      while (scratch_[w] != 0) {
        const auto row = 64 * w + static_cast<std::size_t>(std::countr_zero(scratch_[w]));
        if (row >= table_.rows) break;
        const auto& column = culprit(past, row);
        causes.push_back(detail::other_than(column.var, column.values[column.cells[row]]));
        table_.any_word(column, column.cells[row], order_,
                        [&](std::uint32_t at, std::uint64_t bits) {
                          scratch_[at] &= ~bits;
                          return false;
                        });
      }
    }
    return true;
  }

 private:
  /// A sparse set of a column's values that have not been seen to go.
  struct Remaining {
    std::vector<std::uint32_t> positions;
    Trailed count;
    /// The variable's size when the set was last right.
    Trailed size;
    /// For each value, the number and the bits of the word that last held a row for it.
    std::vector<std::pair<std::uint32_t, std::uint64_t>> residues;
  };

  /// A column whose value in the row was gone; if possible one that was never there.
  [[nodiscard]] const TableData::Column& culprit(const Past& past, std::size_t row) const {
    const TableData::Column* found = nullptr;
    for (const auto& column : table_.columns) {
      const Value value = column.values[column.cells[row]];
      if (!past.root(column.var).contains(value)) return column;
      if (found == nullptr && !past.contains(column.var, value)) found = &column;
    }
    return *found;
  }

  /// Adds a value's rows to the scratch words.
  void gather(const TableData::Column& column, std::size_t position,
              std::span<const std::uint32_t> words) const {
    table_.any_word(column, position, words, [&](std::uint32_t w, std::uint64_t bits) {
      scratch_[w] |= bits;
      return false;
    });
  }

  [[nodiscard]] std::uint64_t word(std::uint32_t w) const {
    return static_cast<std::uint64_t>(alive_[w].get());
  }

  [[nodiscard]] std::span<std::uint32_t> live() {
    return std::span(order_).first(static_cast<std::size_t>(live_words_.get()));
  }

  /// Drops the rows of the values that went, and returns whether any did.
  bool update(Store& store, Hint c) {
    const auto& column = table_.columns[c];
    Remaining& left = remaining_[c];
    const auto size = static_cast<std::int64_t>(store.size(column.var));
    if (size == left.size.get()) return false;
    store.set(left.size, size);
    const auto before = std::span(left.positions).first(static_cast<std::size_t>(left.count.get()));
    const auto end = std::partition(before.begin(), before.end(), [&](std::uint32_t position) {
      return store.contains(column.var, column.values[position]);
    });
    const std::span kept(before.begin(), end);
    const std::span gone(end, before.end());
    if (gone.empty()) return false;
    store.set(left.count, std::ssize(kept));

    const bool by_gone = gone.size() < kept.size();
    const auto words = live();
    for (const auto w : words) scratch_[w] = 0;
    for (const auto position : by_gone ? gone : kept) gather(column, position, words);
    auto count = words.size();
    for (auto i = count; i-- > 0;) {
      const auto w = words[i];
      const auto bits = word(w) & (by_gone ? ~scratch_[w] : scratch_[w]);
      if (bits != word(w)) store.set(alive_[w], static_cast<std::int64_t>(bits));
      if (bits == 0) std::swap(words[i], words[--count]);
    }
    if (count < words.size()) store.set(live_words_, static_cast<std::int64_t>(count));
    return true;
  }

  bool filter(Store& store, Hint c) {
    const auto& column = table_.columns[c];
    Remaining& left = remaining_[c];
    const auto words = live();
    auto count = static_cast<std::size_t>(left.count.get());
    for (auto i = count; i-- > 0;) {
      const auto position = left.positions[i];
      auto& residue = left.residues[position];
      const auto meets = [&](std::uint32_t w, std::uint64_t bits) {
        residue = {w, bits};
        return (bits & word(w)) != 0;
      };
      if (meets(residue.first, residue.second) || table_.any_word(column, position, words, meets)) {
        continue;
      }
      if (!store.remove(column.var, column.values[position], c)) return false;
      std::swap(left.positions[i], left.positions[--count]);
    }
    if (std::cmp_less(count, left.count.get())) {
      store.set(left.count, static_cast<std::int64_t>(count));
      store.set(left.size, static_cast<std::int64_t>(store.size(column.var)));
    }
    return true;
  }

  const TableData& table_;
  std::vector<Trailed> alive_;
  /// A sparse set of the words that are not 0.
  std::vector<std::uint32_t> order_;
  Trailed live_words_;
  std::vector<Remaining> remaining_;
  mutable std::vector<std::uint64_t> scratch_;
};

}  // namespace

ConstraintPtr table(const Terms& terms, const std::vector<std::vector<Value>>& rows) {
  const auto data = std::make_shared<const TableData>(terms, rows);
  std::vector<Operand> operands;
  for (const auto& column : data->columns) operands.emplace_back(column.var);
  auto naming = [data, operands]() -> Call {
    if (operands.empty()) return data->rows > 0 ? Call{"all_of"} : any_of({})->as_call();
    std::vector<Operand> cells;
    for (std::size_t row = 0; row < data->rows; ++row) {
      for (const auto& column : data->columns) cells.emplace_back(column.values[column.cells[row]]);
    }
    return {"table", {operands, std::move(cells)}};
  };
  return detail::define(
      std::move(naming), std::move(operands),
      [data](std::span<const Value> values) {
        for (std::size_t row = 0; row < data->rows; ++row) {
          const auto has = [row](const TableData::Column& column, Value value) {
            return column.values[column.cells[row]] == value;
          };
          if (std::equal(data->columns.begin(), data->columns.end(), values.begin(), has)) {
            return true;
          }
        }
        return false;
      },
      [data](Propagators& out) {
        for (const auto& column : data->columns)
          detail::post_values(column.var, column.values, out);
        out.push_back(std::make_unique<CompactTable>(*data));
      });
}

}  // namespace csp
