#pragma once

#include <cstdint>
#include <optional>

#include "csp/core/propagator.hpp"

namespace csp::detail {

/// A propagator that solves a relaxation of the whole model, and so knows where to branch.
class Guide : public Propagator {
 public:
  /// An open atom to decide on next, or nothing if it has no advice at this node.
  virtual std::optional<Atom> suggest(const Store& store) = 0;

  /// A measure of its time that repeats exactly, in the units of `ClauseBase::work`.
  [[nodiscard]] virtual std::uint64_t work() const = 0;
  /// How far it has raised the least cost at the root, beyond the other propagators.
  [[nodiscard]] virtual Value gain() const = 0;
  /// Whether it found nothing to relax, or too much.
  [[nodiscard]] virtual bool idle() const = 0;
};

}  // namespace csp::detail
