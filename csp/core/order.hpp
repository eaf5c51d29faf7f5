#pragma once

#include <optional>
#include <span>

#include "csp/core/store.hpp"

namespace csp {

/// Chooses the variable to branch on. One object serves one search on one thread.
class VarChooser {
 public:
  virtual ~VarChooser() = default;

  /// A member of `candidates` that is `store.open`, or nothing when none is.
  virtual std::optional<Var> choose(const Store& store, std::span<const Var> candidates) = 0;

  /// The search starts, or starts again, on these candidates.
  virtual void begin(const Store& /*store*/, std::span<const Var> /*candidates*/) {}

  /// Whether to call `changed`, which lets a chooser avoid scanning all candidates.
  [[nodiscard]] virtual bool follows_changes() const { return false; }
  /// The variable's domain has narrowed or been restored.
  virtual void changed(Var /*var*/) {}

  /// Whether to call `failed`.
  [[nodiscard]] virtual bool follows_failures() const { return false; }
  /// These variables took part in a failure.
  virtual void failed(std::span<const Var> /*involved*/) {}

  /// Whether to call `tried`.
  [[nodiscard]] virtual bool follows_decisions() const { return false; }

  /// A decision has been taken and propagated. Unless it is `alive`, the domains mean nothing.
  virtual void tried(const Store& /*store*/, const Atom& /*decision*/, bool /*alive*/) {}
};

/// Chooses the value to try first. One object serves one search on one thread.
class ValueChooser {
 public:
  virtual ~ValueChooser() = default;

  /// A value in the domain of `var`.
  virtual Value choose(const Store& store, Var var) = 0;
};

}  // namespace csp
