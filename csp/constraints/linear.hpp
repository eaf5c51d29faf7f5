#pragma once

#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "csp/constraints/terms.hpp"
#include "csp/model/model.hpp"

namespace csp {

class Linear;
struct Comparison;
struct Application;
class Array;

namespace detail {
Linear sum_of(const Numbers& factors, const Array& items);
/// A plain sum with each variable once, in order of creation, and no factor 0.
Linear tidied(const Linear& plain);
}  // namespace detail

/// An expression: a sum of multiples of variables, of statements and of functions such as `x * y`,
/// and a constant. A statement counts 1 if it holds, and else 0. The sum never wraps or rounds: a
/// fraction, a factor beyond +-2^60, or factors whose sizes add up to more than 2^62, throw Error.
class Linear {
 public:
  /// A signed integer of 128 bits.
  using Constant = detail::Wide;

  struct Multiple {
    Value factor;
    Var var;
  };

  struct Truth {
    Value factor;
    std::shared_ptr<const Comparison> statement;
  };

  struct Applied {
    Value factor;
    std::shared_ptr<const Application> application;
  };

  /// How deeply functions may nest.
  static constexpr std::uint32_t max_depth = 1000;

  // NOLINTBEGIN(google-explicit-constructor): all these are expressions.
  Linear(Value constant = 0) : constant_(constant) {}
  Linear(detail::Lossy auto constant) : constant_(detail::exactly(constant)) {}
  Linear(Var var) : multiples_{{1, var}} {}
  Linear(Term term) : multiples_{{1, term.var()}}, constant_(term.offset()) {}
  Linear(Comparison statement);
  Linear(const Atom& statement);
  Linear(const Equality& statement);
  template <typename... Parts>
  Linear(const detail::Operation<Parts...>& operation);
  // NOLINTEND(google-explicit-constructor)
  /// Throws Error if it is too deep, or has the wrong number of arguments.
  explicit Linear(std::shared_ptr<const Application> application);

  Linear& operator+=(const Linear& other);
  Linear& operator-=(const Linear& other);
  Linear& operator*=(detail::Whole factor);

  /// A variable may come more than once.
  [[nodiscard]] std::span<const Multiple> multiples() const { return multiples_; }
  [[nodiscard]] std::span<const Truth> truths() const { return truths_; }
  [[nodiscard]] std::span<const Applied> applications() const { return applications_; }
  [[nodiscard]] Constant constant() const { return constant_; }

  /// Whether it has only multiples and a constant.
  [[nodiscard]] bool is_plain() const { return truths_.empty() && applications_.empty(); }
  /// Those two without the rest.
  [[nodiscard]] Linear plain_part() const;
  /// How deeply functions nest in it. A `sum` of expressions has at least 1.
  [[nodiscard]] std::uint32_t depth() const { return depth_; }

 private:
  friend Linear detail::sum_of(const Numbers& factors, const Array& items);
  friend Linear detail::tidied(const Linear& plain);

  std::vector<Multiple> multiples_;
  std::vector<Truth> truths_;
  std::vector<Applied> applications_;
  std::uint32_t depth_ = 0;
  Constant constant_ = 0;
};

/// The same type, under the name that suits one with functions in it.
using Expression = Linear;

Linear operator+(Linear left, const Linear& right);
Linear operator-(Linear left, const Linear& right);
Linear operator-(Linear expression);
Linear operator*(Linear expression, detail::Whole factor);
Linear operator*(detail::Whole factor, Linear expression);

/// The sum of the terms.
Linear sum(const Terms& terms);
/// Throws Error unless there is one factor for each term.
Linear sum(const std::vector<Value>& factors, const Terms& terms);

/// The statement `difference relation 0`. It is false if the difference is undefined.
struct Comparison {
  Comparison(Linear difference, Relation relation)
      : difference(std::move(difference)), relation(relation) {}
  // NOLINTBEGIN(google-explicit-constructor): it is the same statement.
  Comparison(const Equality& equality);
  template <typename Operator, typename Left, typename Right>
  Comparison(const detail::Operation<Operator, Left, Right, bool>& operation);
  // NOLINTEND(google-explicit-constructor)

  Linear difference;
  Relation relation;
};

Comparison operator==(Linear left, const Linear& right);
Comparison operator!=(Linear left, const Linear& right);
Comparison operator<=(Linear left, const Linear& right);
Comparison operator>=(Linear left, const Linear& right);
Comparison operator<(Linear left, const Linear& right);
Comparison operator>(Linear left, const Linear& right);

namespace detail {

template <typename T>
concept Compared = std::same_as<T, Atom> || std::same_as<T, Comparison>;

/// `1 <= x <= 3` would compare the truth of `1 <= x` with 3. Write two comparisons.
template <typename Left, typename Right>
concept Chain = Compared<Left> && !Compared<Right> && !OnHandles<Right>;

/// What an operation on `x == y` and its like says to a model.
template <typename Operator, typename Left, typename Right, typename Result>
auto meaning(const Operation<Operator, Left, Right, Result>& operation) {
  const auto stated = []<typename T>(const T& operand) {
    return std::conditional_t<Number<T>, T, Linear>(operand);
  };
  constexpr bool both = std::same_as<Operator, std::logical_and<>>;
  if constexpr (both || std::same_as<Operator, std::logical_or<>>) {
    return Linear(Comparison(operation.left)) + Comparison(operation.right) >= (both ? 2 : 1);
  } else {
    return Operator()(stated(operation.left), stated(operation.right));
  }
}

}  // namespace detail

template <typename Left, typename Right>
requires detail::Chain<Left, Right>
void operator<=(const Left&, const Right&) = delete;
template <typename Left, typename Right>
requires detail::Chain<Left, Right>
void operator>=(const Left&, const Right&) = delete;
template <typename Left, typename Right>
requires detail::Chain<Left, Right>
void operator<(const Left&, const Right&) = delete;
template <typename Left, typename Right>
requires detail::Chain<Left, Right>
void operator>(const Left&, const Right&) = delete;

template <typename... Parts>
Linear::Linear(const detail::Operation<Parts...>& operation) : Linear(detail::meaning(operation)) {}

template <typename Operator, typename Left, typename Right>
Comparison::Comparison(const detail::Operation<Operator, Left, Right, bool>& operation)
    : Comparison(detail::meaning(operation)) {}

/// What a comparison comes to, if it is always true, always false, or about one variable.
std::optional<std::variant<bool, Atom>> simplified(const Comparison& comparison);

// Inequalities are domain consistent. An equation keeps bounds, as if its variables were real; with
// two variables and no factors it keeps whole domains. Not-equal prunes the last open variable.

/// Lets `Model::add` take a comparison.
ConstraintPtr to_constraint(const Comparison& comparison);
/// The comparison holds if the condition does; with `iff`, only then.
ConstraintPtr implies(const Atom& condition, const Comparison& comparison);
ConstraintPtr iff(const Atom& condition, const Comparison& comparison);

/// A new variable that equals the expression, which must then be defined. Throws Error if the
/// expression can leave +-2^60.
Var value_of(Model& model, const Linear& expression);
/// The same, but a term stays what it is, and an equal expression gets the same variable.
Term term_of(Model& model, const Linear& expression);
/// Lets `Solution::value` take an expression.
Value value_in(const Solution& solution, const Linear& expression);

/// A new variable that is 1 if the statement holds, and else 0.
Var truth_of(Model& model, const Comparison& statement);
Var truth_of(Model& model, const Atom& statement);

}  // namespace csp
