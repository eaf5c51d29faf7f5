#include "csp/constraints/counting.hpp"

#include <map>

#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/linear.hpp"

namespace csp {
namespace {

class AtomCounter final : public Propagator {
 public:
  AtomCounter(std::span<const Atom> atoms, Operand total) : atoms_(atoms), total_(total) {}

  void attach(Watches& watches) override {
    for (const Atom& atom : atoms_) watches.wake(atom.var, Event::domain);
    detail::wake(watches, total_, Event::bounds);
  }

  bool propagate(Store& store) override {
    Value sure = 0;
    Value possible = 0;
    for (const Atom& atom : atoms_) {
      if (store.entails(!atom)) continue;
      ++possible;
      sure += store.entails(atom) ? 1 : 0;
    }
    if (!detail::lift(store, total_, sure, total_by_true) ||
        !detail::cap(store, total_, possible, total_by_false)) {
      return false;
    }
    const bool full = sure == detail::greatest(store, total_);
    if (sure == possible || (!full && possible > detail::least(store, total_))) return true;
    return std::ranges::all_of(atoms_, [&](const Atom& atom) {
      if (store.entails(atom) || store.entails(!atom)) return true;
      return full ? store.impose(!atom, rest_by_true) : store.impose(atom, rest_by_false);
    });
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    const bool by_true = change.hint == total_by_true || change.hint == rest_by_true;
    Value bound = by_true ? detail::greatest(past, total_) : detail::least(past, total_);
    if (change.hint == rest_by_true || change.hint == rest_by_false) {
      detail::cite(total_, by_true ? Relation::at_most : Relation::at_least, bound, causes);
    } else if (change.atom) {
      bound = detail::needed_value(*change.atom, *total_.term, past);
    } else {
      bound += by_true ? 1 : -1;
    }
    Value missing = by_true ? bound : std::ssize(atoms_) - bound;
    for (auto atom = atoms_.begin(); missing > 0; ++atom) {
      const Atom cause = by_true ? *atom : !*atom;
      if (!past.entails(cause)) continue;
      causes.push_back(cause);
      --missing;
    }
    return true;
  }

 private:
  enum Rule : std::uint8_t { total_by_true, total_by_false, rest_by_true, rest_by_false };

  std::span<const Atom> atoms_;
  Operand total_;
};

}  // namespace

ConstraintPtr how_many(std::vector<Atom> atoms, Operand total) {
  auto naming = detail::called("how_many", atoms, total);
  auto operands = detail::operands(detail::variables_of(atoms), total);
  const auto list = std::make_shared<const std::vector<Atom>>(std::move(atoms));
  return detail::define(
      std::move(naming), std::move(operands),
      [list](std::span<const Value> values) {
        return detail::count_holding(*list, values) == values.back();
      },
      [list, total](Propagators& out) {
        out.push_back(std::make_unique<AtomCounter>(*list, total));
      });
}

ConstraintPtr occurrences(const Terms& terms, detail::Whole value, Operand total) {
  std::vector<Atom> atoms;
  atoms.reserve(terms.size());
  for (const Term term : terms) atoms.push_back(term == value);
  return how_many(std::move(atoms), total);
}

ConstraintPtr cardinalities(const Terms& terms, const std::vector<Value>& values,
                            const std::vector<Operand>& totals, Consistency consistency) {
  if (values.size() != totals.size()) throw Error("cardinalities need one total for each value");
  std::vector<ConstraintPtr> parts;
  std::map<Value, Operand> first_totals;
  for (std::size_t i = 0; i < values.size(); ++i) {
    parts.push_back(occurrences(terms, values[i], totals[i]));
    first_totals.try_emplace(values[i], totals[i]);
  }
  Linear counted;
  std::vector<Value> distinct;
  std::vector<Operand> their_totals;
  for (const auto& [value, total] : first_totals) {
    counted += detail::expression_of(total);
    distinct.push_back(value);
    their_totals.push_back(total);
  }
  parts.push_back(to_constraint(counted <= std::ssize(terms)));
  return detail::define(
      detail::called("cardinalities", terms, values, totals), detail::operands(terms, totals),
      [values](std::span<const Value> all) {
        const auto list = all.first(all.size() - values.size());
        return std::equal(values.begin(), values.end(), list.end(), [&](Value value, Value total) {
          return std::count(list.begin(), list.end(), value) == total;
        });
      },
      [=, parts = std::move(parts)](Propagators& out) {
        for (const auto& part : parts) part->post(Consistency::automatic, out);
        if (distinct.empty() || distinct.size() > detail::most_flow_values) return;
        out.push_back(detail::cardinality_flow(terms, distinct, their_totals,
                                               consistency == Consistency::domain));
      });
}

}  // namespace csp
