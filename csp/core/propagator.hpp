#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "csp/core/past.hpp"
#include "csp/core/store.hpp"

namespace csp {

/// Where a propagator says what wakes it. It must watch every variable that it reads.
class Watches {
 public:
  /// Runs `propagate` some time after the event, once for any number of events.
  virtual void wake(Var var, Event event) = 0;
  /// Runs `react(store, tag)` after the event, before any `propagate`.
  virtual void react(Var var, Event event, std::uint32_t tag) = 0;
  /// Makes `propagate` wait until the propagators that did not ask for this are quiet.
  virtual void run_last() = 0;

  /// Runs `propagate` some time after the atom may have become true.
  void wake(const Atom& atom) {
    constexpr std::array events{Event::fixed, Event::domain, Event::upper, Event::lower};
    wake(atom.var, events[static_cast<std::size_t>(atom.relation)]);
  }

 protected:
  ~Watches() = default;
};

/// Removes values that no solution of a constraint uses. One object serves one search on one
/// thread, so it may keep state.
///
/// It may prune as little as it likes, but once its variables are all fixed it must fail if they
/// break the constraint. Its own prunings wake it again, so one pass is enough.
class Propagator {
 public:
  virtual ~Propagator() = default;

  /// Says what wakes it. It is called once, first.
  virtual void attach(Watches& watches) = 0;

  /// Prunes, and returns false on failure. Runs once at the root, then whenever it is woken.
  /// Under `implies`, the node where the condition became true takes the place of the root.
  [[nodiscard]] virtual bool propagate(Store& store) = 0;

  /// Like `propagate`, for a propagator that wants to know which variable changed.
  [[nodiscard]] virtual bool react(Store& store, std::uint32_t /*tag*/) { return propagate(store); }

  /// Appends atoms that held in `past` and force `change`, and returns true. The default returns
  /// false, which blames all that was known of the watched variables: weak, and sound.
  virtual bool explain(const Change& /*change*/, const Past& /*past*/,
                       std::vector<Atom>& /*causes*/) const {
    return false;
  }
};

using Propagators = std::vector<std::unique_ptr<Propagator>>;

}  // namespace csp
