#pragma once

// The constraints that take terms, for expressions. `Model::add` gives each expression a variable,
// and a constraint is broken if one of its expressions is undefined. A template that deduces
// nothing gives way to the function for terms wherever both would do.

#include <functional>
#include <span>
#include <vector>

#include "csp/constraints/all_different.hpp"
#include "csp/constraints/arithmetic.hpp"
#include "csp/constraints/counting.hpp"
#include "csp/constraints/expression.hpp"
#include "csp/constraints/lookup.hpp"
#include "csp/constraints/packing.hpp"
#include "csp/constraints/sequence.hpp"

namespace csp {

/// For each list of expressions, terms that equal them.
using TermLists = std::span<const Terms>;

/// Any constraint on terms, your own too, stated on expressions. `make` may be called many times,
/// and may use other variables of the model beside the terms.
ConstraintPtr over_expressions(std::vector<Array> lists,
                               std::function<ConstraintPtr(TermLists)> make);

template <typename = void>
ConstraintPtr all_different(const Array& items, Consistency consistency = Consistency::automatic) {
  return over_expressions({items}, [=](TermLists t) { return all_different(t[0], consistency); });
}
/// Without this, `{3, x}` would be a vector of three times `x`.
template <typename = void>
ConstraintPtr all_different(std::initializer_list<Expression> items,
                            Consistency consistency = Consistency::automatic) {
  return all_different(Array(items), consistency);
}

template <typename = void>
ConstraintPtr within(const Expression& x, const std::vector<Interval>& ranges) {
  return over_expressions({Array{x}}, [=](TermLists t) { return within(t[0][0], ranges); });
}

template <typename = void>
ConstraintPtr element(const Array& items, const Expression& index, const Expression& result) {
  return to_constraint(items[index] == result);
}
template <typename = void>
ConstraintPtr maximum(const Array& items, const Expression& result) {
  return over_expressions({items, {result}}, [](TermLists t) { return maximum(t[0], t[1][0]); });
}
template <typename = void>
ConstraintPtr minimum(const Array& items, const Expression& result) {
  return over_expressions({items, {result}}, [](TermLists t) { return minimum(t[0], t[1][0]); });
}

template <typename = void>
ConstraintPtr table(const Array& items, const std::vector<std::vector<Value>>& rows) {
  return over_expressions({items}, [=](TermLists t) { return table(t[0], rows); });
}
template <typename = void>
ConstraintPtr regular(const Array& items, const Automaton& automaton) {
  return over_expressions({items}, [=](TermLists t) { return regular(t[0], automaton); });
}

template <typename = void>
ConstraintPtr occurrences(const Array& items, detail::Whole value, const Expression& total) {
  return over_expressions({items, {total}},
                          [=](TermLists t) { return occurrences(t[0], value, t[1][0]); });
}
template <typename = void>
ConstraintPtr cardinalities(const Array& items, const Numbers& values, const Array& totals,
                            Consistency consistency = Consistency::automatic) {
  return over_expressions({items, totals}, [=](TermLists t) {
    return cardinalities(t[0], values, std::vector<Operand>(t[1].begin(), t[1].end()), consistency);
  });
}

template <typename = void>
ConstraintPtr lex_less(const Array& left, const Array& right) {
  return over_expressions({left, right}, [](TermLists t) { return lex_less(t[0], t[1]); });
}
template <typename = void>
ConstraintPtr lex_at_most(const Array& left, const Array& right) {
  return over_expressions({left, right}, [](TermLists t) { return lex_at_most(t[0], t[1]); });
}
template <typename = void>
ConstraintPtr value_precedence(const Numbers& values, const Array& items) {
  return over_expressions({items}, [=](TermLists t) { return value_precedence(values, t[0]); });
}

template <typename = void>
ConstraintPtr inverse(const Array& forward, const Array& backward) {
  return over_expressions({forward, backward}, [](TermLists t) { return inverse(t[0], t[1]); });
}
template <typename = void>
ConstraintPtr circuit(const Array& next) {
  return over_expressions({next}, [](TermLists t) { return circuit(t[0]); });
}
template <typename = void>
ConstraintPtr subcircuit(const Array& next) {
  return over_expressions({next}, [](TermLists t) { return subcircuit(t[0]); });
}
template <typename = void>
ConstraintPtr routes(const Array& next, const Numbers& demands, detail::Whole capacity) {
  return over_expressions({next}, [=](TermLists t) { return routes(t[0], demands, capacity); });
}
template <typename = void>
ConstraintPtr bin_packing(const Array& bins, const Numbers& sizes, const Array& loads) {
  return over_expressions({bins, loads},
                          [=](TermLists t) { return bin_packing(t[0], sizes, t[1]); });
}

namespace detail {

template <typename T>
concept OtherThanAtom = Symbolic<T> && !std::same_as<T, Atom>;

/// Any second operand but those for which logic.hpp and linear.hpp have a function.
template <typename Right, typename Left>
concept Unmatched = Symbolic<Right> &&
    (OtherThanAtom<Left> || !(Compared<Right> || std::convertible_to<Right, Comparison>));

}  // namespace detail

// `implies` and `iff` for any statements.

template <detail::Symbolic Left, detail::Unmatched<Left> Right>
ConstraintPtr implies(const Left& condition, const Right& consequence) {
  return to_constraint(!detail::as_statement(condition) || consequence);
}

template <detail::Symbolic Left, detail::Unmatched<Left> Right>
ConstraintPtr iff(const Left& left, const Right& right) {
  return to_constraint(sum({1, -1}, {detail::as_statement(left), detail::as_statement(right)}) ==
                       0);
}

template <detail::OtherThanAtom Condition>
ConstraintPtr implies(const Condition& condition, const ConstraintPtr& constraint) {
  return over_expressions({Array{detail::as_statement(condition)}},
                          [=](TermLists t) { return implies(t[0][0] == 1, constraint); });
}

}  // namespace csp
