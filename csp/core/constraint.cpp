// The propagator that any constraint gets from its predicate alone.

#include "csp/core/constraint.hpp"

#include "csp/core/call.hpp"
#include "csp/core/detail/by_definition.hpp"

namespace csp {
namespace {

class SupportSeeker final : public Propagator {
 public:
  SupportSeeker(const Constraint& constraint, Consistency consistency)
      : tuple_(constraint), thorough_(consistency != Consistency::automatic) {}

  void attach(Watches& watches) override {
    for (const Var var : tuple_.variables()) watches.wake(var, Event::domain);
  }

  bool propagate(Store& store) override {
    if (!affordable(store)) return true;
    const auto& vars = tuple_.variables();
    if (vars.empty()) return tuple_.holds(store);
    for (std::size_t i = 0; i < vars.size(); ++i) {
      if (i > 0 && store.fixed(vars[i])) continue;
      for (Value v = store.min(vars[i]); v <= store.max(vars[i]); v = store.next(vars[i], v)) {
        if (!supported(store, i, v) && !store.remove(vars[i], v)) return false;
      }
    }
    return true;
  }

 private:
  static constexpr std::uint64_t most_tuples = 1 << 14;

  /// By default it waits until one variable is left; it never tries more than `most_tuples`.
  [[nodiscard]] bool affordable(const Store& store) const {
    std::uint64_t tuples = 1;
    for (const Var var : tuple_.variables()) {
      if (store.fixed(var)) continue;
      if ((tuples > 1 && !thorough_) || store.size(var) > most_tuples / tuples) return false;
      tuples *= store.size(var);
    }
    return true;
  }

  bool supported(Store& store, std::size_t held, Value value) {
    const auto& vars = tuple_.variables();
    for (std::size_t i = 0; i < vars.size(); ++i) tuple_[i] = store.min(vars[i]);
    tuple_[held] = value;
    while (!tuple_.holds(store)) {
      std::size_t i = 0;
      for (; i < vars.size(); ++i) {
        if (i == held) continue;
        tuple_[i] = store.next(vars[i], tuple_[i]);
        if (tuple_[i] <= store.max(vars[i])) break;
        tuple_[i] = store.min(vars[i]);
      }
      if (i == vars.size()) return false;
    }
    return true;
  }

  detail::Tuple tuple_;
  bool thorough_;
};

}  // namespace

void Constraint::post(Consistency consistency, Propagators& out) const {
  out.push_back(std::make_unique<SupportSeeker>(*this, consistency));
}

Call Constraint::as_call() const { return {}; }

}  // namespace csp
