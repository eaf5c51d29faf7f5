#include "csp/search/detail/pairs.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "csp/constraints/detail/propagators.hpp"
#include "csp/core/detail/store_access.hpp"

namespace csp::detail {

class Pairs::Reader final : public Parts {
 public:
  Reader(Pairs& pairs, std::size_t variables) : pairs_(pairs), entries_(variables) {}

  void atom(const Atom& atom) override { pairs_.atoms_.push_back(atom); }

  void all_different(std::span<const Term> terms) override {
    reserve(terms.size() * (terms.size() - 1) / 2);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      for (const Term other : terms.subspan(i + 1)) {
        const Value gap = other.offset() - terms[i].offset();
        join(terms[i].var(), other.var(), {Kind::not_equal, gap}, {Kind::not_equal, -gap});
      }
    }
  }

  void at_most(std::span<const Var> vars, Term limit) override {
    reserve(vars.size());
    for (const Var var : vars) {
      join(var, limit.var(), {Kind::at_most, limit.offset()}, {Kind::at_least, -limit.offset()});
    }
  }

  void opaque(const Constraint& constraint) {
    Tuple tuple(constraint);
    const auto vars = tuple.variables();
    if (vars.size() == 2) {
      const auto index = std::ssize(pairs_.binaries_);
      pairs_.binaries_.push_back(std::move(tuple));
      join(vars[0], vars[1], {Kind::predicate, index}, {Kind::flipped_predicate, index});
      return;
    }
    for (const Var var : vars) {
      pairs_.rules_of_[var.index()].push_back(static_cast<std::uint32_t>(pairs_.rules_.size()));
    }
    pairs_.rules_.push_back(std::move(tuple));
    pairs_.sources_.push_back(&constraint);
  }

  /// Merges the tests of each pair into one arc.
  void finish() {
    for (std::size_t var = 0; var < entries_.size(); ++var) {
      auto entries = std::move(entries_[var]);
      std::ranges::stable_sort(entries, [](const Entry& a, const Entry& b) {
        return a.other.index() < b.other.index();
      });
      auto& arcs = pairs_.arcs_[var];
      for (const Entry& entry : entries) {
        const auto at = static_cast<std::uint32_t>(pairs_.tests_.size());
        if (arcs.empty() || arcs.back().other != entry.other) arcs.push_back({entry.other, at, at});
        pairs_.tests_.push_back(entry.test);
        ++arcs.back().end_test;
      }
    }
  }

 private:
  struct Entry {
    Var other;
    Test test;
  };

  void reserve(std::size_t more) {
    total_ += more;
    if (total_ > max_pairs) {
      throw Error(fmt::format(
          "the textbook strategies and orders take at most {} pairs of variables", max_pairs));
    }
  }

  void join(Var a, Var b, const Test& from_a, const Test& from_b) {
    if (a == b) {
      pairs_.impossible_ = pairs_.impossible_ || !pairs_.passes(from_a, 0, 0);
      return;
    }
    entries_[a.index()].push_back({b, from_a});
    entries_[b.index()].push_back({a, from_b});
  }

  Pairs& pairs_;
  std::vector<std::vector<Entry>> entries_;
  std::size_t total_ = 0;
};

Pairs::Pairs(const Model& model, bool with_all)
    : arcs_(model.variable_count()), rules_of_(model.variable_count()) {
  Reader reader(*this, model.variable_count());
  for (std::size_t c = 0; c < model.constraints().size(); ++c) {
    const Constraint& constraint = *model.constraints()[c];
    if (model.by_construction(c) && !with_all) continue;
    if (is_wide_within(constraint)) continue;
    if (!constraint.decompose(reader)) reader.opaque(constraint);
  }
  reader.finish();
}

bool Pairs::make_node_consistent(Store& store) const {
  if (impossible_) return false;
  for (const Atom& atom : atoms_) {
    if (!store.impose(atom, unary_hint)) return false;
  }
  for (Tuple& rule : rules_) {
    if (rule.variables().empty() && !rule.holds()) return false;
    if (rule.variables().size() != 1) continue;
    const Var var = rule.variables().front();
    for (Value v = store.min(var); v <= store.max(var); v = store.next(var, v)) {
      rule[0] = v;
      if (store.stopping() || (!rule.holds() && !store.remove(var, v, unary_hint))) return false;
    }
  }
  return true;
}

void Pairs::explain_lost_support(Var var, const Atom& removal, const Past& past,
                                 std::vector<Atom>& causes) const {
  const Interval range{past.min(var), past.max(var)};
  if (range.size() == 1) {
    causes.push_back(past.assignment(var));
    return;
  }
  causes.push_back({var, Relation::at_least, range.min});
  causes.push_back({var, Relation::at_most, range.max});
  const auto arc =
      std::ranges::find_if(arcs(var), [&](const Arc& a) { return a.other == removal.var; });
  for (Value v = range.min; v <= range.max; v = StoreAccess::skip_gap(past, var, v + 1)) {
    if (allows(*arc, v, removal.value)) causes.push_back({var, Relation::not_equal, v});
  }
}

bool impose_sparse_domains(const Model& model, Store& store) {
  Propagators own;
  for (const auto& constraint : model.constraints()) {
    if (is_wide_within(*constraint)) constraint->post(Consistency::automatic, own);
  }
  return std::ranges::all_of(own, [&](const auto& p) { return p->propagate(store); });
}

Propagators construction_propagators(const Model& model) {
  Propagators propagators;
  for (std::size_t c = 0; c < model.constraints().size(); ++c) {
    if (model.by_construction(c)) model.constraints()[c]->post(Consistency::automatic, propagators);
  }
  return propagators;
}

}  // namespace csp::detail
