// A comparison of one term with a constant, which is an atom.

#include "csp/constraints/compare.hpp"

namespace csp {
namespace {

class Imposer final : public Propagator {
 public:
  explicit Imposer(const Atom& atom) : atom_(atom) {}
  void attach(Watches& /*watches*/) override {}
  bool propagate(Store& store) override { return store.impose(atom_); }

 private:
  Atom atom_;
};

class Unary final : public Constraint {
 public:
  Unary(Term term, Relation relation, Value value)
      : atom_(atom(term, relation, detail::checked(value))) {}

  [[nodiscard]] std::vector<Var> variables() const override { return {atom_.var}; }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    return atom_.holds(values[0]);
  }

  void post(Consistency /*consistency*/, Propagators& out) const override {
    out.push_back(std::make_unique<Imposer>(atom_));
  }

  bool decompose(Parts& parts) const override {
    parts.atom(atom_);
    return true;
  }

 private:
  Atom atom_;
};

}  // namespace

ConstraintPtr equal(Term term, Value value) {
  return std::make_shared<Unary>(term, Relation::equal, value);
}

ConstraintPtr not_equal(Term term, Value value) {
  return std::make_shared<Unary>(term, Relation::not_equal, value);
}

ConstraintPtr at_most(Term term, Value value) {
  return std::make_shared<Unary>(term, Relation::at_most, value);
}

ConstraintPtr at_least(Term term, Value value) {
  return std::make_shared<Unary>(term, Relation::at_least, value);
}

}  // namespace csp
