#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "csp/base/result.hpp"
#include "csp/search/detail/brancher.hpp"
#include "csp/search/detail/reporter.hpp"

namespace csp::detail {

/// One branch on the way from the root: a decision, or its refutation.
struct Step {
  Atom decision;
  bool taken = true;
};

/// The node that a search is at, the decisions that lead there, and the moves to other nodes. Each
/// move propagates, and returns false if its node fails. Each decision has a *level*, from 1.
class SearchTree {
 public:
  /// Propagates at the root. `clauses` is null unless the search learns.
  SearchTree(const Model& model, const Setup& setup, Brancher& brancher, ClauseBase* clauses,
             const Budget& budget);

  [[nodiscard]] bool root_alive() const { return root_alive_; }
  [[nodiscard]] Space& space() { return space_; }
  [[nodiscard]] const Store& store() const { return space_; }
  [[nodiscard]] Reporter& reporter() { return reporter_; }

  /// The level of the top of this search, which it never undoes.
  [[nodiscard]] std::uint32_t top() const { return top_; }
  [[nodiscard]] std::span<const Atom> decisions() const { return decisions_; }
  [[nodiscard]] const Atom& decision_at(std::uint32_t level) const {
    return decisions_[level - top_ - 1];
  }

  /// Goes back to the root, and starts another search just below it.
  void begin_afresh();
  /// The same for a search that `starts_over`, and with one discrepancy more. It keeps the demand.
  bool start_over();
  /// Whether a branch was left out for lack of discrepancies since then.
  [[nodiscard]] bool is_incomplete() const { return incomplete_; }
  /// Makes the node at hand the top, until `drop_top` returns to it.
  void push_top();
  void drop_top();
  /// Moves the top by a step, which counts as no node.
  bool follow(const Step& step) {
    return (step.taken ? take(step.decision) : refute(step.decision)) && propagate();
  }

  /// Takes a decision.
  bool descend(const Atom& decision);
  /// Undoes the decision of a level, and all after it, and refutes it.
  bool ascend(std::uint32_t level);
  /// Undoes the decisions after a level, and no more.
  void undo_to(std::uint32_t level);
  bool propagate();
  /// Counts and reports a node that was reached by some other way.
  bool close_node(bool alive);

  /// Of the interchangeable values that no decision uses, only the least is ever tried.
  [[nodiscard]] Atom representative(Atom decision) const;
  /// How many of them the decisions in force use.
  [[nodiscard]] std::size_t values_used() const { return static_cast<std::size_t>(used_.get()); }

  /// From now on every node must satisfy the atom.
  void demand(const Atom& atom) { demand_ = atom; }
  /// The objective's domain at the top, which holds every solution not yet found.
  [[nodiscard]] std::optional<Interval> objective_range() const { return objective_range_; }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] std::uint64_t failures() const { return failures_; }
  [[nodiscard]] Stats stats() const;

 private:
  bool take(const Atom& decision);
  bool refute(const Atom& decision);
  bool spend_discrepancy(Var var);
  Propagators make_propagators(const Model& model, ClauseBase* clauses, const Budget& budget);

  const Setup& setup_;
  const std::optional<Objective>& objective_;
  Brancher& brancher_;
  /// What the strategy has made of the model, and at which cost.
  std::optional<Model> tightened_;
  Stats tightening_;
  /// So many of the first propagators run only at the root.
  std::size_t before_search_ = 0;
  Space space_;
  Reporter reporter_;
  bool root_alive_ = false;
  std::uint32_t top_ = 0;
  std::vector<Atom> decisions_;
  Trailed used_;
  /// The refutations on the path, and how many there may be.
  Trailed discrepancies_;
  std::optional<std::uint64_t> most_discrepancies_;
  bool incomplete_ = false;
  std::optional<Atom> demand_;
  std::optional<Interval> objective_range_;
  std::uint64_t nodes_ = 0;
  std::uint64_t failures_ = 0;
};

}  // namespace csp::detail
