#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "csp/base/random.hpp"
#include "csp/model/model.hpp"
#include "csp/search/phase.hpp"

namespace csp::detail {

/// Large-neighbourhood search (Shaw, 1998) as a way to take decisions: most variables go back to
/// their values in the best solution, and the search is left with the rest. A value that has become
/// impossible is passed over, so the nogoods stay true of the whole model and the search complete.
class Neighbourhood {
 public:
  /// The phases hold the variables that make a solution what it is. The model has an objective.
  Neighbourhood(const Model& model, std::span<const Phase> phases, std::uint64_t seed);

  /// Draws the variables to set free, at the top of the tree.
  void draw(Store& store, std::span<const Value> best);

  /// The next value to restore, or nothing when all are dealt with.
  std::optional<Atom> choose(Store& store);

  /// Whether no better solution is left among the free variables.
  [[nodiscard]] bool exhausted() const { return exhausted_; }

  /// Makes the next draw of this kind larger if this one was exhausted, and else smaller.
  void resize();

 private:
  enum Kind : std::uint8_t { scattered, adjacent, similar_values, linked, kinds };

  void put_linked_first(std::size_t wanted);

  const Model& model_;
  std::vector<Var> vars_;
  Random random_;
  Kind kind_ = scattered;
  /// For each kind, the share of the variables to set free.
  std::array<double, kinds> shares_{0.2, 0.2, 0.2, 0.2};
  std::vector<Var> order_;

  std::vector<Atom> restored_;
  Trailed next_;
  /// Once all have been tried, those that were passed over are left out.
  bool laid_ = false;
  bool exhausted_ = false;

  /// Made when first needed: each constraint's variables, and each variable's constraints.
  std::vector<std::vector<Var>> scopes_;
  std::vector<std::vector<std::uint32_t>> constraints_of_;
};

}  // namespace csp::detail
