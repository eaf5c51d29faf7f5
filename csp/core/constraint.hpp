#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "csp/core/evaluator.hpp"
#include "csp/core/propagator.hpp"

namespace csp {

/// How much a propagator should prune. Each constraint's documentation says what it reaches.
enum class Consistency : std::uint8_t {
  automatic,  ///< What usually pays best.
  bounds,     ///< The least and greatest value of each variable have support.
  domain,     ///< Every value has support.
};

/// Receives a constraint as a conjunction of parts whose structure the methods understand.
class Parts {
 public:
  /// The atom holds.
  virtual void atom(const Atom& atom) = 0;
  /// No two of the terms are equal.
  virtual void all_different(std::span<const Term> terms) = 0;
  /// No variable exceeds `limit`.
  virtual void at_most(std::span<const Var> vars, Term limit) = 0;

 protected:
  ~Parts() = default;
};

struct Call;

/// A relation over variables. It is immutable, and threads share it.
///
/// Only `variables` and `holds` are required. The rest make it faster.
class Constraint {
 public:
  virtual ~Constraint() = default;

  /// A variable may come more than once.
  [[nodiscard]] virtual std::vector<Var> variables() const = 0;

  /// The definition: whether these values, one for each of `variables()`, satisfy the constraint.
  [[nodiscard]] virtual bool holds(std::span<const Value> values) const = 0;

  /// Appends the constraint's propagators, which may refer to the constraint. The default prunes
  /// by trying values against `holds`.
  virtual void post(Consistency consistency, Propagators& out) const;

  /// Restates the whole constraint as parts and returns true, or states none and returns false.
  virtual bool decompose(Parts& /*parts*/) const { return false; }

  /// For local search: keeps a number of violations that is 0 just when the constraint holds. It
  /// may refer to the constraint. Without one, the parts are used, or else `holds` for every move.
  [[nodiscard]] virtual EvaluatorPtr evaluator(std::span<const Value> /*values*/) const {
    return nullptr;
  }

  /// For printing: the constraint as a name and arguments. The default has no name; then the parts
  /// are printed, or else only the variables.
  [[nodiscard]] virtual Call as_call() const;
};

/// What a model holds, and what the library's constraint functions return.
using ConstraintPtr = std::shared_ptr<const Constraint>;

}  // namespace csp
