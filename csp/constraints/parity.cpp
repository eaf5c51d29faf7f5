#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/logic.hpp"

namespace csp {
namespace {

/// Sets the last open atom. The hint is its position.
class OddParity final : public Propagator {
 public:
  explicit OddParity(std::span<const Atom> atoms) : atoms_(atoms) {}

  void attach(Watches& watches) override {
    for (const Atom& atom : atoms_) watches.wake(atom.var, Event::domain);
  }

  bool propagate(Store& store) override {
    bool odd = false;
    auto open = static_cast<Hint>(atoms_.size());
    for (Hint i = 0; i < atoms_.size(); ++i) {
      if (store.entails(atoms_[i])) {
        odd = !odd;
      } else if (!store.entails(!atoms_[i]) && std::exchange(open, i) < atoms_.size()) {
        return true;
      }
    }
    if (open == atoms_.size()) return odd || store.fail(open);
    return store.impose(odd ? !atoms_[open] : atoms_[open], open);
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    for (Hint i = 0; i < atoms_.size(); ++i) {
      if (i != change.hint) causes.push_back(past.entails(atoms_[i]) ? atoms_[i] : !atoms_[i]);
    }
    return true;
  }

 private:
  std::span<const Atom> atoms_;
};

}  // namespace

ConstraintPtr odd_of(std::vector<Atom> atoms) {
  auto naming = detail::called("odd_of", atoms);
  auto operands = detail::operands(detail::variables_of(atoms));
  auto meaning = [atoms](std::span<const Value> values) {
    return detail::count_holding(atoms, values) % 2 == 1;
  };
  return detail::define(std::move(naming), std::move(operands), std::move(meaning),
                        detail::enforced_by<OddParity>(std::move(atoms)));
}

}  // namespace csp
