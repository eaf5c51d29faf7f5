#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/core/detail/library_call.hpp"

namespace csp {
namespace detail {

void ClausePropagator::attach(Watches& watches) {
  // The first call settles a single atom for good.
  if (atoms_.size() < 2) return;
  for (const Atom& atom : atoms_) watches.wake(!atom);
}

bool ClausePropagator::propagate(Store& store) {
  const Atom* open = nullptr;
  for (const Atom& atom : atoms_) {
    if (store.entails(!atom)) continue;
    if (open != nullptr && *open != atom) return true;
    open = &atom;
  }
  return open != nullptr && store.impose(*open);
}

bool ClausePropagator::explain(const Change& change, const Past& /*past*/,
                               std::vector<Atom>& causes) const {
  for (const Atom& atom : atoms_) {
    if (atom != change.atom) causes.push_back(!atom);
  }
  return true;
}

}  // namespace detail

namespace {

class Disjunction final : public detail::LibraryConstraint {
 public:
  explicit Disjunction(std::vector<Atom> atoms) : atoms_(std::move(atoms)) {}

  [[nodiscard]] std::vector<Var> variables() const override { return detail::variables_of(atoms_); }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    for (std::size_t i = 0; i < atoms_.size(); ++i) {
      if (atoms_[i].holds(values[i])) return true;
    }
    return false;
  }

  void post(Consistency /*consistency*/, Propagators& out) const override {
    detail::post_clause(atoms_, out);
    // `x <= 2 or x >= 1000000` is a gap in the domain of x.
    if (atoms_.size() != 2 || atoms_[0].var != atoms_[1].var) return;
    const bool ascends = atoms_[0].relation == Relation::at_most;
    const Atom& below = atoms_[ascends ? 0 : 1];
    const Atom& above = atoms_[ascends ? 1 : 0];
    if (below.relation != Relation::at_most || above.relation != Relation::at_least) return;
    const Interval gap{below.value + 1, above.value - 1};
    if (gap.size() > detail::most_single_holes) detail::post_gaps(below.var, {gap}, out);
  }

  bool decompose(Parts& parts) const override {
    if (atoms_.size() == 1) parts.atom(atoms_[0]);
    return atoms_.size() == 1;
  }

  [[nodiscard]] Call as_call() const override { return {"any_of", {atoms_}}; }

 private:
  std::vector<Atom> atoms_;
};

}  // namespace

ConstraintPtr any_of(std::vector<Atom> atoms) {
  return std::make_shared<Disjunction>(std::move(atoms));
}

ConstraintPtr to_constraint(const Atom& atom) { return any_of({atom}); }

ConstraintPtr implies(const Atom& condition, const Atom& consequence) {
  return any_of({!condition, consequence});
}

ConstraintPtr iff(const Atom& left, const Atom& right) { return iff_any(left, {right}); }

ConstraintPtr iff_any(const Atom& result, std::vector<Atom> atoms) {
  auto naming = detail::called("iff_any", result, atoms);
  auto operands = detail::operands(detail::variables_of(atoms), result.var);
  auto meaning = [atoms, result](std::span<const Value> values) {
    return (detail::count_holding(atoms, values) > 0) == result.holds(values.back());
  };
  return detail::define(std::move(naming), std::move(operands), std::move(meaning),
                        [atoms = std::move(atoms), result](Propagators& out) {
                          for (const Atom& atom : atoms) detail::post_clause({!atom, result}, out);
                          auto all = atoms;
                          all.push_back(!result);
                          detail::post_clause(std::move(all), out);
                        });
}

}  // namespace csp
