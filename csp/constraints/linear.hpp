#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/model/model.hpp"

namespace csp {

/// A sum of multiples of variables, and a constant. It never wraps: a factor beyond +-2^60, or
/// factors whose sizes add up to more than 2^62, throw Error.
class Linear {
 public:
  /// A signed integer of 128 bits.
  using Constant = detail::Wide;

  struct Multiple {
    Value factor;
    Var var;
  };

  // NOLINTBEGIN(google-explicit-constructor): numbers, variables and terms are expressions.
  Linear(Value constant = 0) : constant_(constant) {}
  Linear(Var var) : multiples_{{1, var}} {}
  Linear(Term term) : multiples_{{1, term.var()}}, constant_(term.offset()) {}
  // NOLINTEND(google-explicit-constructor)

  Linear& operator+=(const Linear& other);
  Linear& operator-=(const Linear& other);
  Linear& operator*=(Value factor);

  /// A variable may come more than once.
  [[nodiscard]] std::span<const Multiple> multiples() const { return multiples_; }
  [[nodiscard]] Constant constant() const { return constant_; }

 private:
  std::vector<Multiple> multiples_;
  Constant constant_ = 0;
};

Linear operator+(Linear left, const Linear& right);
Linear operator-(Linear left, const Linear& right);
Linear operator-(Linear expression);
Linear operator*(Linear expression, Value factor);
Linear operator*(Value factor, Linear expression);

/// The sum of the terms.
Linear sum(const Terms& terms);
/// Throws Error unless there is one factor for each term.
Linear sum(const std::vector<Value>& factors, const Terms& terms);

/// The statement `difference relation 0`.
struct Comparison {
  Comparison(Linear difference, Relation relation)
      : difference(std::move(difference)), relation(relation) {}
  // NOLINTNEXTLINE(google-explicit-constructor): it is the same statement.
  Comparison(const Equality& equality);

  Linear difference;
  Relation relation;
};

Comparison operator==(Linear left, const Linear& right);
Comparison operator!=(Linear left, const Linear& right);
Comparison operator<=(Linear left, const Linear& right);
Comparison operator>=(Linear left, const Linear& right);
Comparison operator<(Linear left, const Linear& right);
Comparison operator>(Linear left, const Linear& right);

/// What a comparison comes to, if it is always true, always false, or about one variable.
std::optional<std::variant<bool, Atom>> simplified(const Comparison& comparison);

// Inequalities are domain consistent. An equation keeps bounds, as if its variables were real; with
// two variables and no factors it keeps whole domains. Not-equal prunes the last open variable.

/// Lets `Model::add` take a comparison.
ConstraintPtr to_constraint(const Comparison& comparison);
/// The comparison holds if the condition does; with `iff`, only then.
ConstraintPtr implies(const Atom& condition, const Comparison& comparison);
ConstraintPtr iff(const Atom& condition, const Comparison& comparison);

/// A new variable that equals the expression, for an objective or another constraint. Throws Error
/// if the expression can leave +-2^60.
Var value_of(Model& model, const Linear& expression);

/// A new variable that is 1 if the statement holds, and else 0.
Var truth_of(Model& model, const Comparison& statement);
Var truth_of(Model& model, const Atom& statement);

}  // namespace csp
