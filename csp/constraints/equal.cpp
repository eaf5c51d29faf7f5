#include <array>

#include "csp/constraints/compare.hpp"

namespace csp {
namespace {

/// Makes each side a subset of the other. The hint is the side that was copied from.
class SameDomain final : public Propagator {
 public:
  explicit SameDomain(const std::array<Term, 2>& sides) : sides_(sides) {}

  void attach(Watches& watches) override {
    for (const Term side : sides_) watches.wake(side.var(), Event::domain);
  }

  bool propagate(Store& store) override {
    if (sides_[0].var() == sides_[1].var()) return sides_[0] == sides_[1];
    return copy(store, 0) && copy(store, 1);
  }

  bool explain(const Change& change, const Past& /*past*/,
               std::vector<Atom>& causes) const override {
    if (!change.atom) return true;
    const Value value = change.atom->value + sides_[1 - change.hint].offset();
    causes.push_back(atom(sides_[change.hint], change.atom->relation, value));
    return true;
  }

 private:
  static constexpr std::uint64_t most_values = 1 << 16;

  bool copy(Store& store, Hint side) const {
    const Term from = sides_[side];
    const Term to = sides_[1 - side];
    if (!store.set_min(to, store.min(from), side) || !store.set_max(to, store.max(from), side)) {
      return false;
    }
    if (store.size(to) > most_values) return true;
    for (Value v = store.min(to); v <= store.max(to); v = store.next(to, v)) {
      if (!store.contains(from, v) && !store.remove(to, v, side)) return false;
    }
    return true;
  }

  std::array<Term, 2> sides_;
};

class Equal final : public Constraint {
 public:
  Equal(Term left, Term right) : sides_{left, right} {}

  [[nodiscard]] std::vector<Var> variables() const override {
    return {sides_[0].var(), sides_[1].var()};
  }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    return values[0] + sides_[0].offset() == values[1] + sides_[1].offset();
  }

  void post(Consistency /*consistency*/, Propagators& out) const override {
    out.push_back(std::make_unique<SameDomain>(sides_));
  }

 private:
  std::array<Term, 2> sides_;
};

}  // namespace

ConstraintPtr equal(Term left, Term right) { return std::make_shared<Equal>(left, right); }

}  // namespace csp
