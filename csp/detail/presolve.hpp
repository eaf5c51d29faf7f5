#pragma once

// Reasoning about a whole model before any method starts. No step adds or removes a variable.

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "csp/base/budget.hpp"
#include "csp/constraints/linear.hpp"
#include "csp/core/detail/library_call.hpp"
#include "csp/search/detail/setup.hpp"

namespace csp::detail {

struct PresolveSteps {
  /// Probing, and the cliques that it shows. These keep all solutions.
  bool probes = true;
  /// Of solutions that differ only in the names of values, it keeps at least one of the best.
  bool breaks_symmetry = true;
};

struct Presolved {
  bool refuted = false;
  /// Nothing if no step had anything to say. Each of its solutions is one of the original's.
  std::optional<Model> model;
};

/// Its work is proportional to the model, and a huge one gets none. No domain may be empty.
Presolved presolve(const Model& model, PresolveSteps steps, const Budget& budget);

// The steps. `work` counts the variables of constraints that are looked at, about.

/// Whether comparisons such as `x + 2 <= y` form a cycle that no values satisfy. Propagation goes
/// round such a cycle once for every few values, so only wide domains are looked at.
bool has_cycle_of_differences(const Model& model, const Budget& budget);

/// What `verify_interchange` would give for the most promising declaration.
Interchange guess_interchange(const Model& model);

/// Adds that the values come into use in ascending order.
void break_value_symmetry(Model& model, const Interchange& interchange);

/// Two values that no solution has together, of variables with two values each.
using Exclusion = std::pair<Choice, Choice>;

/// What holds in every solution.
struct Probed {
  bool refuted = false;
  std::vector<Interval> domains;
  /// Values that are ruled out between the bounds.
  std::vector<Atom> holes;
  std::vector<Exclusion> exclusions;
};

Probed probe(const Model& model, std::uint64_t work, const Budget& budget);

/// Adds `sum <= 1` for cliques of exclusions, of at most `room` variables in all, in place of the
/// constraints that those imply. Returns whether there were any.
bool merge_exclusions(Model& model, std::span<const Exclusion> known, std::uint64_t room,
                      std::uint64_t work, const Budget& budget);

// What the steps share.

/// The sum of the multiples is at most the bound. Their factors' sizes add up to at most 2^62.
struct SumBound {
  std::vector<Linear::Multiple> multiples;
  Wide bound = 0;

  /// `left <= right`.
  static SumBound between(Term left, Term right) {
    return {{{1, left.var()}, {-1, right.var()}}, Wide{right.offset()} - left.offset()};
  }

  /// By how much the sum may exceed its least value.
  [[nodiscard]] Wide slack(std::span<const Interval> domains) const;
};

/// Some that follow from the call, within these domains. That of a `sum_at_most` says just the
/// same.
std::vector<SumBound> sum_bounds_of(const LibraryCall& call, std::span<const Interval> domains);

/// The variables, objective and hints of a model, and the constraints that are not `dropped`.
Model without_constraints(const Model& model, const std::vector<bool>& dropped);

}  // namespace csp::detail
