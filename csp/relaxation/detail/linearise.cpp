// The linear part of a model, and the encodings of its other constraints.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "csp/base/detail/intervals.hpp"
#include "csp/core/detail/library_call.hpp"
#include "csp/model/detail/structure.hpp"
#include "csp/relaxation/detail/linear_program.hpp"

namespace csp::detail {
namespace {

/// A linear expression over columns.
struct Affine {
  std::vector<std::pair<std::uint32_t, Wide>> terms;
  Wide constant = 0;
  /// False once a number has been too large.
  bool fits = true;

  Affine& add(const Affine& other, Wide factor = 1) {
    const auto small = [](Wide number) {
      return -Row::max_size <= number && number <= Row::max_size;
    };
    fits = fits && other.fits && small(factor) && small(other.constant) &&
           std::ranges::all_of(other.terms, [&](const auto& term) { return small(term.second); });
    if (!fits) return *this;
    for (const auto& [column, own] : other.terms) terms.emplace_back(column, own * factor);
    constant += other.constant * factor;
    fits = small(constant);
    return *this;
  }
  Affine& add(Wide number) { return add(Affine{{}, number}); }
};

class Lineariser final : public StructureReader {
 public:
  Lineariser(const Model& model, const Store& root) : model_(model), root_(root) {}

  LinearProgram run() && {
    for (const auto& constraint : model_.constraints()) {
      if (entries_ > LinearProgram::max_entries || root_.stopping()) return {};
      const LibraryCall call(*constraint);
      if (call.name().empty()) constraint->decompose(*this);
      read(call);
    }
    for (const auto& terms : all_differents_) add_value_rows(terms, false);
    if (const auto& objective = model_.objective()) {
      program_.objective = {column_of({{objective->term.var()}}), objective->maximise ? -1 : 1};
    }
    link_columns();
    return std::move(program_);
  }

  void tied(std::span<const Var> /*vars*/) override {}
  void all_different(std::span<const Term> terms) override {
    if (terms.size() > 2) all_differents_.emplace_back(terms.begin(), terms.end());
  }
  void at_most(std::span<const Var> vars, Term limit) override {
    for (const Var var : vars) add_row(value(var).add(value(limit), -1));
  }

 private:
  static constexpr std::uint64_t most_encoded_values = 256;

  using List = std::vector<Operand>;
  using Atoms = std::vector<Atom>;

  // Columns.

  std::uint32_t column_of(const Column& column) {
    const auto [var, relation, value] = column.atom;
    const auto [place, is_new] =
        columns_.try_emplace({var.index(), column.is_atom, relation, value},
                             static_cast<std::uint32_t>(program_.columns.size()));
    if (is_new) program_.columns.push_back(column);
    return place->second;
  }

  [[nodiscard]] Interval range(const Operand& x) const {
    return x.term ? Interval{root_.min(*x.term), root_.max(*x.term)} : Interval{x.number, x.number};
  }

  Affine value(const Operand& x) {
    if (!x.term || root_.fixed(*x.term)) return {{}, range(x).min};
    return {{{column_of({{x.term->var()}}), 1}}, x.term->offset()};
  }

  Affine truth(const Atom& atom) {
    if (root_.entails(atom) || root_.entails(!atom)) return {{}, root_.entails(atom) ? 1 : 0};
    const Interval own = range(atom.var);
    if (own.size() == 2) {
      return atom.holds(own.max) ? value(atom.var).add(-own.min)
                                 : Affine{{}, own.max}.add(value(atom.var), -1);
    }
    if (atom.relation == Relation::not_equal || atom.relation == Relation::at_least) {
      return Affine{{}, 1}.add(truth(!atom), -1);
    }
    return {{{column_of({atom, true}), 1}}};
  }

  Affine takes(Term term, Value value) { return truth(csp::atom(term, Relation::equal, value)); }

  [[nodiscard]] std::vector<Value> values_of(Term term) const {
    std::vector<Value> values;
    for (Value v = root_.min(term); v <= root_.max(term); v = root_.next(term, v))
      values.push_back(v);
    return values;
  }

  [[nodiscard]] bool can_encode(const Operand& x) const {
    return !x.term || root_.size(*x.term) <= most_encoded_values;
  }

  /// Whether some of the variable's values have columns already.
  [[nodiscard]] bool is_encoded(Var var) const {
    const auto found = columns_.lower_bound({var.index(), true, Relation::equal, INT64_MIN});
    return found != columns_.end() && std::get<0>(found->first) == var.index() &&
           std::get<2>(found->first) == Relation::equal && can_encode(var);
  }

  /// Ties the atoms of each variable to each other, and to the variable.
  void link_columns() {
    std::map<std::uint32_t, Atoms> atoms;
    for (const Column& column : program_.columns) {
      if (column.is_atom) atoms[column.atom.var.index()].push_back(column.atom);
    }
    for (const auto& [index, own] : atoms) {
      if (entries_ > LinearProgram::max_entries) return;
      const Var var = root_.variable(index);
      if (is_encoded(var)) {
        link_values(var, own);
        continue;
      }
      for (const Atom& atom : own) {
        add_row(value(var).add(-atom.value), atom);
        if (atom.relation == Relation::equal)
          add_row(Affine{{}, atom.value}.add(value(var), -1), atom);
        if (atom.relation == Relation::at_most)
          add_row(Affine{{}, atom.value + 1}.add(value(var), -1), !atom);
      }
    }
  }

  void link_values(Var var, const Atoms& atoms) {
    const auto values = values_of(var);
    const auto equate = [&](Affine sum, const auto& weight) {
      for (const Value v : values) sum.add(takes(var, v), -weight(v));
      add_equation(sum);
    };
    equate({{}, 1}, [](Value) { return 1; });
    if (columns_.contains({var.index(), false, Relation::equal, 0})) {
      equate(value(var).add(-values[0]), [&](Value v) { return v - values[0]; });
    }
    for (const Atom& atom : atoms) {
      if (atom.relation == Relation::at_most)
        equate(truth(atom), [&](Value v) { return atom.holds(v) ? 1 : 0; });
    }
  }

  // Rows.

  /// The sum is at most 0. Under a condition, it may else be as great as it can be.
  void add_row(const Affine& sum, const std::optional<Atom>& condition = {}) {
    auto row = row_of(sum);
    if (!row) return;
    Value excess = -row->bound;
    for (const auto [column, factor] : row->entries) {
      const Interval own = program_.columns[column].range(root_);
      excess += factor * (factor > 0 ? own.max : own.min);
    }
    if (excess <= 0) return;
    if (condition) return add_row(Affine(sum).add(truth(!*condition), -excess));
    keep(std::move(*row));
  }

  void add_equation(const Affine& sum) {
    auto row = row_of(sum);
    if (!row) return;
    row->is_equation = true;
    keep(std::move(*row));
  }

  void keep(Row row) {
    if (row.entries.size() < 2) return;
    entries_ += row.entries.size();
    program_.rows.push_back(std::move(row));
  }

  [[nodiscard]] std::optional<Row> row_of(Affine sum) const {
    if (!sum.fits) return std::nullopt;
    std::ranges::sort(sum.terms);
    Row row{.bound = static_cast<Value>(-sum.constant)};
    Wide size = std::abs(row.bound);
    for (std::size_t i = 0; i < sum.terms.size();) {
      const auto column = sum.terms[i].first;
      Wide factor = 0;
      for (; i < sum.terms.size() && sum.terms[i].first == column; ++i)
        factor += sum.terms[i].second;
      if (factor < -Row::max_size || factor > Row::max_size) return std::nullopt;
      if (factor == 0) continue;
      const Interval own = program_.columns[column].range(root_);
      size += (factor < 0 ? -factor : factor) * std::max({Value{1}, -own.min, own.max});
      if (size > Row::max_size) return std::nullopt;
      row.entries.push_back({column, static_cast<Value>(factor)});
    }
    return row;
  }

  // Constraints.

  void read(const LibraryCall& call) {
    const std::string& name = call.name();
    if (name == "sum_equal") add_equation(difference(call));
    if (name == "sum_at_most") add_row(difference(call));
    if (name == "any_of") add_row(Affine{{}, 1}.add(count(call.atoms(0)), -1));
    if (name == "iff_any") read_clause(call.atom(0), call.atoms(1), true);
    if (call.is_conditional())
      read_conditional(call.atom(0), LibraryCall(*call.inner(1)), name == "iff");
    if (name == "how_many") add_equation(count(call.atoms(0)).add(value(call.operand(1)), -1));
    if (name == "cardinalities")
      read_sizes(call.list(0), List(call.list(0).size(), 1), call.list(1), call.list(2));
    if (name == "bin_packing") {
      List bins;
      while (bins.size() < call.list(2).size()) bins.emplace_back(std::ssize(bins));
      read_sizes(call.list(0), call.list(1), bins, call.list(2));
    }
    if (name == "maximum" || name == "minimum") {
      const int sign = name == "maximum" ? 1 : -1;
      for (const Operand& item : call.list(0))
        add_row(Affine().add(value(item), sign).add(value(call.operand(1)), -sign));
    }
    if (name == "absolute") {
      for (const int sign : {1, -1})
        add_row(Affine().add(value(call.operand(0)), sign).add(value(call.operand(1)), -1));
    }
    if (name == "product") read_product(call.operand(0), call.operand(1), call.operand(2));
    if (name == "table") read_table(call.list(0), call.list(1));
    if (name == "element" || name == "element_of_terms")
      read_element(call.list(0), call.operand(1), call.operand(2));
    if (name == "circuit" || name == "subcircuit" || name == "routes") read_circuit(call);
    if (name.starts_with("cumulative") || name.starts_with("disjunctive")) read_energy(call);
  }

  /// The left side of a comparison, less the right.
  Affine difference(const LibraryCall& call) {
    Affine sum;
    for (const auto& [factor, var] : call.multiples()) sum.add(value(var), factor);
    return sum.add(-call.bound());
  }

  Affine count(const Atoms& atoms) {
    Affine sum;
    for (const Atom& atom : atoms) sum.add(truth(atom));
    return sum;
  }

  void read_clause(const Atom& condition, const Atoms& atoms, bool both_ways) {
    add_row(truth(condition).add(count(atoms), -1));
    if (!both_ways) return;
    for (const Atom& atom : atoms) add_row(truth(atom).add(truth(condition), -1));
  }

  void read_conditional(const Atom& condition, const LibraryCall& inner, bool both_ways) {
    if (inner.is("any_of")) read_clause(condition, inner.atoms(0), both_ways);
    if (!inner.is_sum() || (inner.is("sum_not_equal") && !both_ways)) return;
    const Affine sum = difference(inner);
    const Atom when = inner.is("sum_not_equal") ? !condition : condition;
    add_row(sum, when);
    if (!inner.is("sum_at_most")) {
      add_row(Affine().add(sum, -1), when);
    } else if (both_ways) {
      add_row(Affine{{}, 1}.add(sum, -1), !when);
    }
  }

  /// Each total is the sum of the sizes of the terms that take its value.
  void read_sizes(const List& terms, const List& sizes, const List& values, const List& totals) {
    if (terms.size() * values.size() > LinearProgram::max_entries / 16) return;
    for (std::size_t v = 0; v < values.size(); ++v) {
      Affine sum = Affine().add(value(totals[v]), -1);
      for (std::size_t i = 0; i < terms.size(); ++i) {
        sum.add(takes(terms[i].term.value(), values[v].number), sizes[i].number);
      }
      add_equation(sum);
    }
  }

  /// The four planes of McCormick (1976), which are exact where one factor has two values.
  void read_product(const Operand& x, const Operand& y, const Operand& result) {
    if (x.term && y.term && x.term->var() == y.term->var() && x.term->offset() == y.term->offset())
      read_square(x, result);
    for (const int x_side : {1, -1}) {
      for (const int y_side : {1, -1}) {
        const Value a = x_side > 0 ? range(x).min : range(x).max;
        const Value b = y_side > 0 ? range(y).min : range(y).max;
        Affine product = value(result).add(value(x), -b).add(value(y), -a).add(Wide{a} * b);
        add_row(Affine().add(product, -x_side * y_side));
      }
    }
  }

  /// A square lies above the line through any two neighbouring squares.
  void read_square(const Operand& x, const Operand& result) {
    const auto [min, max] = range(x);
    const auto step = static_cast<Value>(range(x).size() / most_encoded_values + 1);
    for (Value k = min; k < max; k += step)
      add_row(
          Affine().add(value(x), 2 * Wide{k} + 1).add(value(result), -1).add(-Wide{k} * (k + 1)));
  }

  /// A value of one term needs one of the values that a row pairs it with, in each other term.
  void read_table(const List& terms, const List& cells) {
    constexpr std::size_t most_cells = 256;
    const std::size_t width = terms.size();
    if (width > 3 || cells.size() > most_cells ||
        !std::ranges::all_of(terms, [&](const Operand& x) { return x.term && can_encode(x); }))
      return;
    for (std::size_t pair = 0; pair < width * width; ++pair) {
      const auto [mine, theirs] = std::pair(pair / width, pair % width);
      if (mine == theirs) continue;
      std::map<Value, std::set<Value>> partners;
      for (std::size_t at = 0; at < cells.size(); at += width)
        partners[cells[at + mine].number].insert(cells[at + theirs].number);
      // Values with the same partners share a row.
      std::map<std::set<Value>, Affine> needs;
      for (const Value v : values_of(*terms[mine].term))
        needs[partners[v]].add(takes(*terms[mine].term, v));
      for (auto& [values, sum] : needs) {
        if (std::ranges::includes(values, values_of(*terms[theirs].term))) continue;
        for (const Value v : values) sum.add(takes(*terms[theirs].term, v), -1);
        add_row(sum);
      }
    }
  }

  void read_element(const List& items, const Operand& index, const Operand& result) {
    if (!index.term || !can_encode(index)) return;
    Affine above = value(result);
    Affine below = value(result);
    bool exact = true;
    for (const Value v : values_of(*index.term)) {
      if (v < 0 || v >= std::ssize(items)) continue;
      const Interval item = range(items[static_cast<std::size_t>(v)]);
      above.add(takes(*index.term, v), -item.min);
      below.add(takes(*index.term, v), -item.max);
      exact = exact && item.size() == 1;
    }
    if (exact) return add_equation(above);
    add_row(Affine().add(above, -1));
    add_row(below);
  }

  /// No two terms take one value. Unless it is `forced`, only those count whose values have columns
  /// for some other reason. A permutation also has a known sum.
  void add_value_rows(std::span<const Term> terms, bool forced) {
    Interval all;
    Affine total;
    std::map<Value, Affine> takers;
    for (const Term term : terms) {
      all = hull(all, range(term));
      total.add(value(term));
      if (!forced && !is_encoded(term.var()) && !root_.fixed(term)) continue;
      for (const Value v : values_of(term)) takers[v].add(takes(term, v));
    }
    const bool exact = all.size() == terms.size();
    const bool whole = forced || std::ranges::all_of(terms, [&](Term t) {
                         return is_encoded(t.var()) || root_.fixed(t);
                       });
    for (auto& [v, sum] : takers) {
      if (exact && whole) {
        add_equation(sum.add(-1));
      } else {
        add_row(sum.add(-1));
      }
    }
    if (exact && !whole)
      add_equation(total.add(-(Wide{all.min} + all.max) * std::ssize(terms) / 2));
  }

  void read_circuit(const LibraryCall& call) {
    std::vector<Term> next;
    for (const Operand& x : call.list(0)) next.push_back(x.term.value());
    if (next.size() > most_encoded_values ||
        !std::ranges::all_of(next, [&](Term t) { return can_encode(t); }))
      return;
    if (!call.is("routes")) add_value_rows(next, true);
    Tour tour{{next.size(), std::vector(next.size(), Tour::no_arc)},
              std::vector<Value>(next.size())};
    for (std::size_t from = 0; from < next.size(); ++from) {
      for (const Value to : values_of(next[from])) {
        if (to < 0 || to >= std::ssize(next)) continue;
        // Even an arc that is certain, or one of two, needs a column of its own here.
        const Atom arc = csp::atom(next[from], Relation::equal, to);
        const auto column = tour.arcs[from][static_cast<std::size_t>(to)] = column_of({arc, true});
        if (range(next[from]).size() <= 2) add_equation(truth(arc).add(Affine{{{column, -1}}}));
      }
    }
    if (call.is("routes")) {
      std::ranges::transform(call.list(1), tour.demands.begin(), &Operand::number);
      tour.capacity = std::max<Value>(call.operand(2).number, 1);
    } else if (call.is("subcircuit")) {
      tour.partial = true;
    } else {
      find_demands(model_, root_, next, tour);
    }
    program_.tours.push_back(std::move(tour));
  }

  /// The tasks' work fits between the earliest start and the latest end.
  void read_energy(const LibraryCall& call) {
    const auto& starts = call.list(0);
    const auto& durations = call.list(1);
    const bool shared = call.name().starts_with("cumulative");
    const auto* present =
        call.name().ends_with("_optional") ? &call.atoms(call.size() - 1) : nullptr;
    Affine work;
    Interval span;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const Operand demand = shared ? call.list(2)[i] : Operand(1);
      const Interval length = range(durations[i]);
      if (range(demand).min < 0) return;
      if (length.max <= 0 || range(demand).max == 0) continue;
      span = hull(span, {range(starts[i]).min, range(starts[i]).max + length.max - 1});
      if (present != nullptr && !root_.entails((*present)[i])) {
        work.add(truth((*present)[i]), Wide{std::max<Value>(length.min, 0)} * range(demand).min);
      } else if (range(demand).size() == 1) {
        work.add(value(durations[i]), range(demand).min);
      } else {
        work.add(value(demand), std::max<Value>(length.min, 0));
      }
    }
    const Operand capacity = shared ? call.operand(3) : Operand(1);
    if (range(capacity).min >= 0) add_row(work.add(value(capacity), -Wide{span.size()}));
  }

  const Model& model_;
  const Store& root_;
  LinearProgram program_;
  std::size_t entries_ = 0;
  std::map<std::tuple<std::uint32_t, bool, Relation, Value>, std::uint32_t> columns_;
  std::vector<std::vector<Term>> all_differents_;
};

}  // namespace

LinearProgram LinearProgram::of(const Model& model, const Store& root) {
  return Lineariser(model, root).run();
}

}  // namespace csp::detail
