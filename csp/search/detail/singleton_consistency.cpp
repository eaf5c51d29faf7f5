// Singleton arc consistency, as SAC-1: suppose each value in turn, and run AC-3 on a copy of the
// domains. If that fails, the value goes.

#include <algorithm>
#include <optional>

#include "csp/core/detail/space.hpp"
#include "csp/core/detail/store_access.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/search/detail/pairs.hpp"
#include "csp/search/detail/textbook.hpp"

namespace csp::detail {
namespace {

/// After a variable has lost values it gives way to the search's own AC-3, which then wakes it.
class SingletonTester final : public Propagator {
 public:
  explicit SingletonTester(const Model& model) : model_(model), vars_(model.variables()) {}

  void attach(Watches& watches) override {
    for (const Var var : vars_) watches.wake(var, Event::domain);
    watches.run_last();
  }

  bool propagate(Store& store) override {
    if (!copy_domains(store)) return false;
    for (std::size_t tested = 0; tested < vars_.size(); ++tested) {
      const Var var = vars_[next_++ % vars_.size()];
      const auto before = store.size(var);
      if (before > 1 && !test_values(store, var)) return false;
      if (store.size(var) != before) break;
    }
    return true;
  }

 private:
  /// The domains are arc consistent already, so the checks that this takes are not counted.
  bool copy_domains(const Store& store) {
    if (!copy_) {
      copy_.emplace(registry_of(model_), model_.domains(), ac3(model_), Space::Mode{},
                    StoreAccess::budget(store));
      if (!impose_sparse_domains(model_, *copy_) || !copy_->propagate()) return false;
    }
    Space& copy = *copy_;
    copy.backtrack(0);
    copy.push_level();
    for (const Var var : vars_) {
      if (!copy.set_min(var, store.min(var)) || !copy.set_max(var, store.max(var))) return false;
      for (Value v = copy.min(var); v <= copy.max(var); v = copy.next(var, v)) {
        if (store.stopping() || (!store.contains(var, v) && !copy.remove(var, v))) return false;
      }
    }
    return copy.propagate();
  }

  bool test_values(Store& store, Var var) {
    Space& copy = *copy_;
    for (Value v = store.min(var); v <= store.max(var); v = store.next(var, v)) {
      StoreAccess::note(store, {StoreAccess::Note::Kind::suppose, var, var, v});
      const auto checks = copy.checks();
      const auto revisions = copy.revisions();
      copy.push_level();
      const bool alive = copy.decide(var == v) && copy.propagate();
      copy.backtrack(1);
      store.count_checks(copy.checks() - checks);
      StoreAccess::count_revisions(store, copy.revisions() - revisions);
      if (store.stopping() || (!alive && !store.remove(var, v))) return false;
    }
    return true;
  }

  const Model& model_;
  std::vector<Var> vars_;
  std::optional<Space> copy_;
  /// The variables take turns, from one call to the next.
  std::size_t next_ = 0;
};

}  // namespace

Propagators singleton_arc_consistency(const Model& model) {
  auto propagators = ac3(model);
  propagators.push_back(std::make_unique<SingletonTester>(model));
  return propagators;
}

}  // namespace csp::detail
