// Restates each constraint as rows.

#include "csp/local/detail/violation_network.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "csp/base/detail/intervals.hpp"
#include "csp/core/detail/library_call.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp::detail::violation {
namespace {

using Operands = std::vector<Operand>;
using Atoms = std::vector<Atom>;

/// The most summands and slots that a network has.
constexpr std::size_t most_entries = 1 << 24;
/// A constraint that takes more than its own size gets rows only while the network stays so small.
constexpr std::size_t most_expanded = 1 << 22;

/// Narrows the domains by the atoms that the model states outright.
struct Narrower final : Parts {
  explicit Narrower(std::vector<Interval>& domains) : domains(domains) {}

  void atom(const Atom& atom) override {
    Interval& domain = domains[atom.var.index()];
    if (atom.relation != Relation::not_equal) {
      domain = narrowed(domain, atom);
    } else if (atom.value == domain.min) {
      ++domain.min;
    } else if (atom.value == domain.max) {
      --domain.max;
    }
  }
  void all_different(std::span<const Term> /*terms*/) override {}
  void at_most(std::span<const Var> /*vars*/, Term /*limit*/) override {}

  std::vector<Interval>& domains;
};

class RowWriter final : public Parts {
 public:
  explicit RowWriter(Network& network) : net_(network), zero_(new_variable({0, 0})) {}

  void write(const ConstraintPtr& constraint) {
    const Extent before = extent();
    too_large_ = false;
    const bool known = write(LibraryCall(*constraint)) || constraint->decompose(*this);
    if (known && !std::exchange(too_large_, false)) return;
    cut_back(before);
    write_opaque(constraint);
  }

  /// It binds nothing yet.
  void write_objective(const Objective& objective) {
    open(Kind::at_most).constant = -4 * max_value;
    add(objective.maximise ? -1 : 1, objective.term.var());
  }

  void atom(const Atom& atom) override {
    if (!is_certain(atom)) write_clause(std::array{atom});
  }

  /// A row for each value, or for each pair if that is less.
  void all_different(std::span<const Term> terms) override {
    const Interval values = hull(terms, net_.domains);
    if (terms.size() > 2 && values.size() <= 8 * terms.size()) {
      if (!has_room(terms.size() * values.size())) return;
      for (Value value = values.min; value <= values.max; ++value) {
        open(Kind::at_most).constant = -1;
        for (const Term term : terms) add(1, equals(term, value));
      }
    } else if (terms.size() == 2 || has_room(4 * terms.size() * terms.size())) {
      for (std::size_t i = 0; i < terms.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) write_difference(Kind::not_equal, terms[i], terms[j]);
      }
    }
  }

  void at_most(std::span<const Var> vars, Term limit) override {
    for (const Var var : vars) write_difference(Kind::at_most, var, limit);
  }

 private:
  using Extent = std::array<std::size_t, 3>;

  [[nodiscard]] Extent extent() const {
    return {net_.rows.size(), net_.summands.size(), net_.slots.size()};
  }

  void cut_back(const Extent& extent) {
    net_.rows.resize(extent[0]);
    net_.summands.resize(extent[1]);
    net_.slots.resize(extent[2]);
  }

  bool has_room(std::size_t entries) {
    too_large_ = too_large_ || (entries > 64 && net_.size() + entries > most_expanded);
    return !too_large_;
  }

  std::uint32_t new_variable(Interval domain) {
    net_.domains.push_back(domain);
    return static_cast<std::uint32_t>(net_.domains.size() - 1);
  }

  // The last row.

  Row& open(Kind kind) {
    Row& row = net_.rows.emplace_back();
    row.kind = kind;
    row.first = static_cast<std::uint32_t>(row.is_sum() ? net_.summands.size() : net_.slots.size());
    if (condition_) {
      row.guard = Row::Guard::implies;
      row.condition = *condition_;
    }
    return row;
  }

  void add(const Summand& summand) {
    Row& row = net_.rows.back();
    if (net_.is_fixed(summand.var)) {
      row.constant += Wide{summand.factor} * summand.at(net_.domains[summand.var].min);
    } else if (summand.factor != 0) {
      net_.summands.push_back(summand);
      ++row.size;
    }
  }

  void add(Value factor, const Operand& x) {
    const auto [var, offset] = slot(x);
    net_.rows.back().constant += Wide{factor} * offset;
    add({factor, 0, var, Summand::Of::variable});
  }

  void add(Value factor, const Atom& atom) {
    Wide& constant = net_.rows.back().constant;
    const std::uint32_t var = atom.var.index();
    const Interval domain = net_.domains[var];
    if (is_certain(!atom)) return;
    if (is_certain(atom)) {
      constant += factor;
    } else if (domain.size() == 2) {
      const Value slope = atom.holds(domain.max) ? factor : -factor;
      constant -= Wide{slope} * (atom.holds(domain.max) ? domain.min : domain.max);
      add({slope, 0, var, Summand::Of::variable});
    } else if (atom.relation == Relation::not_equal || atom.relation == Relation::at_most) {
      constant += factor;
      add(-factor, !atom);
    } else {
      const bool equal = atom.relation == Relation::equal;
      add({factor, atom.value, var, equal ? Summand::Of::equal : Summand::Of::at_least});
    }
  }

  void append(Slot slot) {
    net_.slots.push_back(slot);
    ++net_.rows.back().size;
  }
  void append(const Operand& x) { append(slot(x)); }
  void append(const Operands& list) {
    for (const Operand& x : list) append(x);
  }

  [[nodiscard]] Slot slot(const Operand& x) const {
    return x.term ? Slot{x.term->var().index(), x.term->offset()} : Slot{zero_, x.number};
  }

  [[nodiscard]] bool is_certain(const Atom& atom) const {
    return holds_throughout(atom, net_.domains[atom.var.index()]);
  }

  static Atom equals(Term term, Value value) {
    return {term.var(), Relation::equal, value - term.offset()};
  }

  void add_if_equal(Value factor, const Operand& x, Value value) {
    if (x.term) return add(factor, equals(*x.term, value));
    if (x.number == value) net_.rows.back().constant += factor;
  }

  // Whole constraints. Those that return false know of no rows for the call.

  void write_opaque(const ConstraintPtr& constraint) {
    open(Kind::opaque).definition = constraint;
    for (const Var var : constraint->variables()) append(var);
  }

  void write_difference(Kind kind, Term left, Term right) {
    open(kind);
    add(1, left);
    add(-1, right);
  }

  void write_clause(std::span<const Atom> atoms) {
    open(Kind::at_most).constant = 1;
    for (const Atom& atom : atoms) add(-1, atom);
  }

  void reify(const Atom& condition) {
    net_.rows.back().guard = Row::Guard::iff;
    net_.rows.back().condition = condition;
  }

  bool write(const LibraryCall& call) {
    return write_sum(call) || write_logic(call) || write_function(call) || write_counts(call) ||
           write_tasks(call) || write_others(call);
  }

  bool write_sum(const LibraryCall& call) {
    if (!call.is_sum()) return false;
    open(call.is("sum_equal")     ? Kind::equal
         : call.is("sum_at_most") ? Kind::at_most
                                  : Kind::not_equal);
    for (const auto& [factor, var] : call.multiples()) add(factor, var);
    add(-1, call.bound());
    return true;
  }

  bool write_logic(const LibraryCall& call) {
    if (call.is("any_of")) {
      write_clause(call.atoms(0));
    } else if (call.is("odd_of")) {
      // The last atom is true just when the others are even, which may define it.
      std::span<const Atom> atoms = call.atoms(0);
      const bool reifies = !condition_ && atoms.size() > 1;
      open(Kind::odd);
      for (const Atom& atom : atoms.first(atoms.size() - (reifies ? 1 : 0))) add(1, atom);
      if (reifies) reify(!atoms.back());
    } else if (call.is("all_of")) {
      for (std::size_t i = 0; i < call.size(); ++i) write(call.inner(i));
    } else if (!condition_ && call.is("iff_any")) {
      write_clause(call.atoms(1));
      reify(call.atom(0));
    } else if (!condition_ && call.is_conditional()) {
      write_conditional(call.atom(0), call.inner(1), call.is("iff"));
    } else {
      return false;
    }
    return true;
  }

  void write_conditional(const Atom& condition, const ConstraintPtr& inner, bool both_ways) {
    const std::size_t before = net_.rows.size();
    condition_ = condition;
    write(inner);
    // Several rows cannot be denied one by one. They stay, to say how far it is from holding.
    if (both_ways && net_.rows.size() != before + 1) write_opaque(inner);
    if (both_ways) reify(condition);
    condition_.reset();
  }

  bool write_function(const LibraryCall& call) {
    static const std::map<std::string, Kind> of_numbers{{"product", Kind::product},
                                                        {"quotient", Kind::quotient},
                                                        {"modulo", Kind::modulo},
                                                        {"absolute", Kind::absolute}};
    // Their first argument is a list.
    static const std::map<std::string, Kind> of_lists{
        {"element", Kind::element}, {"element_of_terms", Kind::element},
        {"maximum", Kind::maximum}, {"minimum", Kind::minimum},
        {"circuit", Kind::circuit}, {"subcircuit", Kind::subcircuit}};
    const bool has_list = of_lists.contains(call.name());
    if (has_list ? call.list(0).empty() : !of_numbers.contains(call.name())) return false;
    open((has_list ? of_lists : of_numbers).at(call.name()));
    if (has_list) append(call.list(0));
    for (std::size_t i = has_list ? 1 : 0; i < call.size(); ++i) append(call.operand(i));
    if (call.name().ends_with("circuit")) write_permutation(call.list(0));
    return true;
  }

  void write_permutation(const Operands& list) {
    if (!has_room(list.size() * list.size())) return;
    for (Value value = 0; value < std::ssize(list); ++value) {
      open(Kind::equal).constant = -1;
      for (const Operand& x : list) add_if_equal(1, x, value);
    }
  }

  void write_positions(const Operands& list, std::size_t count) {
    for (const Operand& x : list) {
      const auto [var, offset] = slot(x);
      const Interval domain = net_.domains[var];
      if (domain.min + offset >= 0 && domain.max + offset < static_cast<Value>(count)) continue;
      open(Kind::within);
      append({x, Value{0}, static_cast<Value>(count) - 1});
    }
  }

  bool write_counts(const LibraryCall& call) {
    if (call.is("how_many")) {
      open(Kind::equal);
      for (const Atom& atom : call.atoms(0)) add(1, atom);
      add(-1, call.operand(1));
      return true;
    }
    const bool packs = call.is("bin_packing");
    if (!packs && !call.is("cardinalities")) return false;
    const Operands& items = call.list(0);
    const Operands& totals = call.list(2);
    if (!has_room(items.size() * totals.size())) return false;
    for (std::size_t t = 0; t < totals.size(); ++t) {
      open(Kind::equal);
      const Value value = packs ? static_cast<Value>(t) : call.list(1)[t].number;
      for (std::size_t i = 0; i < items.size(); ++i) {
        add_if_equal(packs ? call.list(1)[i].number : 1, items[i], value);
      }
      add(-1, totals[t]);
    }
    if (packs) write_positions(items, totals.size());
    return true;
  }

  /// 1 for each task that takes place, and else 0.
  std::vector<Slot> presences(const LibraryCall& call, bool optional) {
    std::vector<Slot> flags(call.list(0).size(), {zero_, 1});
    if (!optional) return flags;
    const auto outer = std::exchange(condition_, std::nullopt);
    const Atoms& atoms = call.atoms(call.size() - 1);
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if (is_certain(atoms[i])) continue;
      flags[i] = {new_variable({0, 1}), 0};
      open(Kind::equal);
      add(1, atoms[i]);
      add({-1, 0, flags[i].var, Summand::Of::variable});
    }
    condition_ = outer;
    return flags;
  }

  bool write_tasks(const LibraryCall& call) {
    const bool optional = call.is("disjunctive_optional") || call.is("cumulative_optional");
    const bool boxes = call.is("no_overlap");
    // The rows that define presences would make a conditional constraint look like several.
    if (optional && condition_) return false;
    if (!optional && !boxes && !call.is("disjunctive") && !call.is("cumulative")) {
      return false;
    }
    const bool sums = call.name().starts_with("cumulative");
    const std::size_t count = call.list(0).size();
    if (!sums && !has_room(6 * count * count)) return false;
    const std::vector<Slot> present = presences(call, optional);
    if (sums) {
      open(Kind::cumulative);
      for (std::size_t i = 0; i < count; ++i) {
        append({call.list(0)[i], call.list(1)[i], call.list(2)[i]});
        append(present[i]);
      }
      append(call.operand(3));
      return true;
    }
    const std::size_t axes = boxes ? 2 : 1;
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        open(Kind::apart);
        for (std::size_t axis = 0; axis < axes; ++axis) {
          for (const auto k : {i, j}) append({call.list(axis)[k], call.list(axes + axis)[k]});
        }
        // Presence is one more axis, on which a task that is left out has no length.
        if (!optional) continue;
        for (const Slot s : {Slot{zero_, 0}, present[i], Slot{zero_, 0}, present[j]}) append(s);
      }
    }
    return true;
  }

  bool write_others(const LibraryCall& call) {
    if (call.is("within")) {
      open(Kind::within);
      append(call.operand(0));
      for (const auto [min, max] : call.ranges(1)) {
        append(Slot{zero_, std::clamp(min, -4 * max_value, 4 * max_value)});
        append(Slot{zero_, std::clamp(max, -4 * max_value, 4 * max_value)});
      }
    } else if (call.is("table") && !call.list(0).empty()) {
      open(Kind::table).width = static_cast<std::uint32_t>(call.list(0).size());
      append(call.list(0));
      append(call.list(1));
    } else if (call.is("inverse") && call.list(0).size() == call.list(1).size()) {
      const std::size_t size = call.list(0).size();
      if (!has_room(4 * size * size)) return false;
      write_positions(call.list(0), size);
      write_positions(call.list(1), size);
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < size; ++j) {
          open(Kind::equal);
          add_if_equal(1, call.list(0)[i], static_cast<Value>(j));
          add_if_equal(-1, call.list(1)[j], static_cast<Value>(i));
        }
      }
    } else {
      return false;
    }
    return true;
  }

  Network& net_;
  std::uint32_t zero_;
  /// Under which the rows are being written.
  std::optional<Atom> condition_;
  bool too_large_ = false;
};

}  // namespace

std::optional<Network> Network::lower(const Model& model, const Budget& budget) {
  Network network;
  network.domains.assign(model.domains().begin(), model.domains().end());
  Narrower narrower(network.domains);
  for (const ConstraintPtr& constraint : model.constraints()) constraint->decompose(narrower);
  if (std::ranges::any_of(network.domains, [](Interval d) { return d.size() == 0; })) {
    return network;
  }
  RowWriter writer(network);
  network.rows.reserve(model.constraints().size() + 1);
  for (const ConstraintPtr& constraint : model.constraints()) {
    writer.write(constraint);
    if (network.size() > most_entries || budget.stopped()) return std::nullopt;
  }
  const auto& objective = model.objective();
  if (objective) writer.write_objective(*objective);
  define_variables(network, objective ? objective->term.var().index() : nobody);
  return network;
}

}  // namespace csp::detail::violation
