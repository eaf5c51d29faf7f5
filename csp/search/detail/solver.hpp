#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "csp/base/result.hpp"
#include "csp/core/detail/space.hpp"
#include "csp/search/detail/analysis.hpp"
#include "csp/search/detail/guide.hpp"
#include "csp/search/detail/look_back.hpp"
#include "csp/search/detail/reporter.hpp"
#include "csp/search/detail/restarts.hpp"
#include "csp/search/detail/setup.hpp"

namespace csp::detail {

/// One branch on the way from the root: a decision, or its refutation.
struct Step {
  Atom decision;
  bool taken = true;
};

/// A step that does not fail at once, and the product of the domains' sizes after it.
struct Branch {
  Step step;
  long double assignments = 0;
};

/// The backtracking loop. Every strategy, order and goal runs through `next`.
class Solver {
 public:
  enum class Outcome : std::uint8_t { solution, exhausted, stopped, paused };

  /// Propagates at the root. The arguments must outlive the solver.
  Solver(const Model& model, const Setup& setup, const Stop& stop);

  /// Starts a search of the whole tree. Call it at most once.
  void begin();

  /// Starts afresh on some variables, below the node that `path` leads to. Returns false if that
  /// node fails. The path's own nodes are not counted.
  bool begin(std::span<const Var> scope, std::span<const Step> path = {});

  /// Extends the path that `begin` took by one step. Returns false if that node fails.
  bool follow(const Step& step);

  /// Tries each branch at the end of that path, as `next` would, but goes no deeper. It counts the
  /// nodes, lists those that do not fail, and returns `exhausted` once it has tried all.
  Outcome try_branches(std::vector<Branch>& alive);

  /// Searches on to the next solution, which the store then holds. It pauses after `nodes`.
  Outcome next(std::uint64_t nodes = UINT64_MAX);

  /// The decision that the orders would take at the current node, or nothing at a solution.
  std::optional<Atom> choose();

  /// From now on a solution must satisfy `atom`. With restarts or learning, the search starts
  /// again. `best` is the solution that it must beat.
  void demand(const Atom& atom, std::span<const Value> best);

  /// Makes a learning search start again under other assumptions, with all that it has learnt.
  void assume(std::vector<Atom> assumptions);
  /// After `exhausted`: the assumptions and premises to blame, in their order.
  [[nodiscard]] std::vector<Atom> conflict();

  [[nodiscard]] const Store& store() const { return space_; }
  /// How many of the interchangeable values the decisions in force use.
  [[nodiscard]] std::size_t values_used() const { return static_cast<std::size_t>(used_.get()); }
  [[nodiscard]] Stats stats() const;
  /// Whether the variable order changes with the failures that it sees.
  [[nodiscard]] bool learns_order() const { return blames_; }

  /// The objective's domain at the top of the tree, which holds every solution not yet found.
  [[nodiscard]] std::optional<Interval> objective_range() const { return objective_range_; }

 private:
  enum class State : std::uint8_t { alive, failed, solved };

  [[nodiscard]] bool out_of_nodes() const;
  [[nodiscard]] bool restart_due() const;
  Outcome exhaust();
  std::optional<Atom> next_assumption();
  std::uint32_t level_to_undo();
  bool learn();
  void go_back(std::uint32_t level);
  bool descend(const Atom& decision);
  bool ascend(std::uint32_t level);
  bool restart();
  bool take(const Atom& decision);
  bool refute(const Atom& decision);
  bool settle();
  bool close_node(bool alive);
  void blame_failure();

  const Model& model_;
  const Setup& setup_;
  const Stop& stop_;
  const bool two_way_;
  std::unique_ptr<VarChooser> var_chooser_;
  std::unique_ptr<ValueChooser> value_chooser_;
  std::unique_ptr<ValueChooser> restart_value_chooser_;
  /// Only a learning search has clauses and an analysis.
  std::unique_ptr<ClauseBase> clauses_;
  Space space_;
  std::unique_ptr<Analysis> analysis_;
  std::unique_ptr<Guide> guide_;
  Retreat retreat_;
  Restarts restarts_;
  Reporter reporter_;
  const bool blames_;

  bool root_alive_ = false;
  State state_ = State::failed;
  std::vector<Var> all_variables_;
  std::span<const Var> scope_;
  /// The level that this search started from, and the decision of each level above it.
  std::uint32_t floor_ = 0;
  std::vector<Atom> decisions_;
  /// A learning search must not jump or restart past this level, where a refutation stands for
  /// solutions that it has listed (Gebser et al., 2007).
  std::uint32_t barrier_ = 0;
  std::vector<Atom> assumptions_;
  Trailed assumed_;
  /// The assumption that the others have made false.
  std::optional<Atom> denied_;
  /// With one branch a value: the variable whose next value is due.
  std::optional<Var> retry_;
  std::optional<Atom> demand_;
  bool restart_wanted_ = false;
  std::optional<Interval> objective_range_;
  Trailed used_;

  std::uint64_t nodes_ = 0;
  std::uint64_t failures_ = 0;
  std::vector<Atom> causes_;
  std::vector<Var> involved_;
};

}  // namespace csp::detail
