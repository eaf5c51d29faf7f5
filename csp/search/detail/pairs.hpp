#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "csp/core/detail/by_definition.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// A model as textbooks see it: all that is said about a pair of variables is one binary
/// constraint. Whatever is not about a pair is a *rule*, known only by its predicate.
class Pairs {
 public:
  static constexpr std::size_t max_pairs = 4'000'000;
  /// The hint on the prunings of `make_node_consistent`, which need no cause.
  static constexpr Hint unary_hint = UINT32_MAX;

  /// The constraint between one variable and `other`.
  struct Arc {
    Var other;
    std::uint32_t first_test;
    std::uint32_t end_test;
  };

  /// Leaves out sparse domains, which the solver imposes, and unless `with_all` the constraints
  /// that hold by construction. Throws Error beyond `max_pairs`.
  explicit Pairs(const Model& model, bool with_all = false);

  /// In order of the other variable.
  [[nodiscard]] std::span<const Arc> arcs(Var var) const { return arcs_[var.index()]; }

  /// Whether the arc's own variable may be `mine` while the other is `theirs`.
  [[nodiscard]] bool allows(const Arc& arc, Value mine, Value theirs) const {
    for (auto at = arc.first_test; at < arc.end_test; ++at) {
      if (!passes(tests_[at], mine, theirs)) return false;
    }
    return true;
  }

  [[nodiscard]] std::span<const std::uint32_t> rules_of(Var var) const {
    return rules_of_[var.index()];
  }
  [[nodiscard]] Tuple& rule(std::uint32_t index) const { return rules_[index]; }
  [[nodiscard]] std::span<const Constraint* const> rule_constraints() const { return sources_; }

  /// Applies what is said about single variables, as textbooks do before they search.
  [[nodiscard]] bool make_node_consistent(Store& store) const;

  /// Appends why a value has no support left in `var`: what that had lost of those that allow it.
  void explain_lost_support(Var var, const Atom& removal, const Past& past,
                            std::vector<Atom>& causes) const;

 private:
  class Reader;

  enum class Kind : std::uint8_t { not_equal, at_most, at_least, predicate, flipped_predicate };

  /// Compares `mine - theirs` with `operand`, or calls the predicate of that number.
  struct Test {
    Kind kind;
    Value operand;
  };

  [[nodiscard]] bool passes(const Test& test, Value mine, Value theirs) const {
    if (test.kind == Kind::not_equal) return mine - theirs != test.operand;
    if (test.kind == Kind::at_most) return mine - theirs <= test.operand;
    if (test.kind == Kind::at_least) return mine - theirs >= test.operand;
    Tuple& tuple = binaries_[static_cast<std::size_t>(test.operand)];
    const std::size_t my_place = test.kind == Kind::predicate ? 0 : 1;
    tuple[my_place] = mine;
    tuple[1 - my_place] = theirs;
    return tuple.holds();
  }

  std::vector<std::vector<Arc>> arcs_;
  std::vector<Test> tests_;
  std::vector<Atom> atoms_;
  bool impossible_ = false;
  // Tuples are scratch space.
  mutable std::vector<Tuple> binaries_;
  mutable std::vector<Tuple> rules_;
  std::vector<const Constraint*> sources_;
  std::vector<std::vector<std::uint32_t>> rules_of_;
};

/// The propagators of the constraints that hold by construction.
Propagators construction_propagators(const Model& model);

/// They come before all else, so that no propagator walks through their gaps.
[[nodiscard]] bool impose_sparse_domains(const Model& model, Store& store);

}  // namespace csp::detail
