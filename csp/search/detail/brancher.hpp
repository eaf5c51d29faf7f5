#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "csp/core/detail/space.hpp"
#include "csp/search/detail/branching_portfolio.hpp"

namespace csp::detail {

/// Says which decision comes next: an assumption while any is open, then what the phases or a
/// learning search's portfolio say, and else a variable and a value by the two orders.
class Brancher {
 public:
  /// `clauses` is null unless the search learns.
  Brancher(const Model& model, const Setup& setup, ClauseBase* clauses);

  /// The setup's guide, or null. The search takes it over as one of its propagators.
  [[nodiscard]] const Guide* guide() const { return guide_; }
  std::unique_ptr<Guide> hand_over_guide() { return std::move(own_guide_); }

  /// The search starts, or starts afresh, on these variables.
  void begin(const Store& store, std::span<const Var> scope);
  [[nodiscard]] std::span<const Var> scope() const { return scope_; }

  /// Nothing at a solution. `runs` is the number of restarts so far.
  std::optional<Atom> choose(Store& store, std::uint64_t runs);

  /// With one branch a value: the next decision is on this variable again.
  void retry(Var var) { retry_ = var; }

  /// Call it at the top of the tree. Returns the count of failures at which the run should end, if
  /// it has a wish.
  std::optional<std::uint64_t> begin_run(Store& store, std::uint64_t failures);
  [[nodiscard]] bool run_is_over() const { return portfolio_ && portfolio_->run_is_over(); }
  /// The best solution so far, which the search must now beat.
  void follow(std::span<const Value> best);

  void assume(Store& store, std::vector<Atom> assumptions);
  /// The assumption that the others have made false.
  [[nodiscard]] const std::optional<Atom>& denied() const { return denied_; }

  /// The order that wants to hear of each change to a domain, or null.
  [[nodiscard]] VarChooser* follower() const;
  [[nodiscard]] bool follows_failures() const { return follows_failures_; }
  /// Tells the orders which variables had a part in the failure at hand.
  void failed(const Space& space);
  [[nodiscard]] bool follows_decisions() const { return follows_decisions_; }
  void tried(const Store& store, const Atom& decision, bool alive) {
    var_chooser_->tried(store, decision, alive);
  }

 private:
  std::optional<Atom> next_assumption(Store& store);

  std::unique_ptr<Guide> own_guide_;
  Guide* guide_;
  std::unique_ptr<VarChooser> var_chooser_;
  std::unique_ptr<ValueChooser> value_chooser_;
  std::unique_ptr<ValueChooser> restart_value_chooser_;
  PhaseBrancher phases_;
  std::optional<BranchingPortfolio> portfolio_;
  bool guided_;
  bool follows_failures_;
  bool follows_decisions_;
  std::span<const Var> scope_;
  std::optional<Var> retry_;

  std::vector<Atom> assumptions_;
  /// All before this one hold.
  Trailed assumed_;
  std::optional<Atom> denied_;

  std::vector<Atom> causes_;
  std::vector<Var> involved_;
};

}  // namespace csp::detail
