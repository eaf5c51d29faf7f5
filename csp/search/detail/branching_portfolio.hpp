#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "csp/base/random.hpp"
#include "csp/model/model.hpp"
#include "csp/search/detail/clause_base.hpp"
#include "csp/search/detail/setup.hpp"
#include "csp/search/phase.hpp"

namespace csp::detail {

/// Takes decisions as a list of phases says.
class PhaseBrancher {
 public:
  PhaseBrancher(const Model& model, std::span<const Phase> phases, std::uint64_t seed);

  /// Nothing once all their variables are fixed. If `liked` has a value for each variable, the
  /// decision leans towards it.
  std::optional<Atom> choose(Store& store, std::span<const Value> liked);

  [[nodiscard]] bool follows_failures() const { return follows_failures_; }
  void failed(std::span<const Var> involved);

 private:
  Term pick(const Store& store, Pick rule, std::span<const Term> terms);
  Atom branch(const Store& store, Try rule, Term term);

  std::span<const Phase> phases_;
  Random random_;
  /// All before this term of this phase are fixed.
  Trailed phase_;
  Trailed position_;
  /// By variable, and only if a phase reads them.
  std::vector<double> degrees_;
  std::vector<double> weights_;
  bool follows_failures_ = false;
};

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

/// Takes the decisions of a learning search. Each run from the top follows one way to decide, and
/// the ways take turns by the work that they have had.
class BranchingPortfolio {
 public:
  /// `guide` may be null.
  BranchingPortfolio(const Model& model, const Setup& setup, ClauseBase& clauses,
                     PhaseBrancher& phases, Guide* guide);

  /// Nothing leaves the decision to the setup's orders.
  std::optional<Atom> choose(Store& store);

  /// Call it at the top of the tree. Returns the count of failures at which the run should end.
  std::uint64_t begin_run(Store& store, std::uint64_t failures);
  /// Whether it should end before that.
  [[nodiscard]] bool run_is_over() const {
    return way_ == by_neighbourhood && neighbourhood_->exhausted();
  }

  /// The best solution so far, which the search must now beat.
  void follow(std::span<const Value> best);

 private:
  enum Way : std::uint8_t { by_phases, by_activity, by_best, by_neighbourhood, by_guide, ways };

  [[nodiscard]] bool obeys(std::uint64_t failures) const;
  [[nodiscard]] Way next_way() const;
  void aim(const Store& store, bool improved);
  void aim_low(const Store& store);

  const Model& model_;
  const Setup& setup_;
  ClauseBase& clauses_;
  PhaseBrancher& phases_;
  Guide* guide_;
  std::optional<Neighbourhood> neighbourhood_;
  std::vector<Value> best_;
  bool improved_ = false;

  Way way_ = by_phases;
  std::uint64_t work_at_start_ = 0;
  /// For each way: its work so far, over its share.
  std::array<double, ways> spent_{};
  /// For each way: how much it has improved the objective lately.
  std::array<double, ways> merit_{};
  std::array<Luby, ways> lengths_;

  /// While solutions come easily, a run first asks for one that is better by `stride_`.
  std::optional<Atom> aim_;
  Value stride_ = 1;
  unsigned guided_runs_ = 0;
};

}  // namespace csp::detail
