#pragma once

#include <string_view>
#include <vector>

#include "apps/flatzinc/arguments.hpp"

namespace ferz::flatzinc {

/// Atoms of which one must hold.
using Clause = std::vector<csp::Atom>;

/// A FlatZinc predicate. It has one of the three functions. With one of the first two, it also has
/// the forms `_reif` and `_imp`.
struct Predicate {
  std::string_view name;
  std::size_t arity = 0;
  csp::Comparison (*comparison)(const Arguments&) = nullptr;
  /// The clauses that say that it holds, or that it does not.
  std::vector<Clause> (*clauses)(const Arguments&, bool holds) = nullptr;
  csp::ConstraintPtr (*constraint)(const Arguments&) = nullptr;
};

// For the tables of predicates: one of each kind.

using Args = const Arguments&;

inline Predicate comparing(std::string_view name, std::size_t arity,
                           decltype(Predicate::comparison) f) {
  return {.name = name, .arity = arity, .comparison = f};
}

inline Predicate logical(std::string_view name, std::size_t arity, decltype(Predicate::clauses) f) {
  return {.name = name, .arity = arity, .clauses = f};
}

inline Predicate plain(std::string_view name, std::size_t arity,
                       decltype(Predicate::constraint) f) {
  return {.name = name, .arity = arity, .constraint = f};
}

/// Those that every FlatZinc solver has.
std::vector<Predicate> builtin_predicates();
/// Those that the MiniZinc library of Ferz declares.
std::vector<Predicate> global_predicates();

}  // namespace ferz::flatzinc
