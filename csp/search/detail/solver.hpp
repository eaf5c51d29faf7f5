#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "csp/search/detail/look_back.hpp"
#include "csp/search/detail/setup.hpp"

namespace csp::detail {

/// A step that does not fail at once, and the product of the domains' sizes after it.
struct Branch {
  Step step;
  long double assignments = 0;
};

/// The backtracking loop. Every strategy, order and goal runs through `next`.
class Solver {
 public:
  enum class Outcome : std::uint8_t { solution, exhausted, stopped, paused };

  /// Propagates at the root. It takes at most as many nodes as the budget has steps left now, and
  /// leaves it to the caller to spend them. The arguments must outlive the solver.
  Solver(const Model& model, const Setup& setup, const Budget& budget);

  /// Starts a search of the whole tree. Call it at most once.
  void begin();

  /// Starts afresh on some variables, below the node that `path` leads to. Returns false if that
  /// node fails. The path's own nodes are not counted. It is not for a search that learns.
  bool begin(std::span<const Var> scope, std::span<const Step> path = {});

  /// Searches on to the next solution, which the store then holds. It pauses after `nodes`.
  Outcome next(std::uint64_t nodes = UINT64_MAX);

  /// The decision that is due at the current node, or nothing at a solution.
  std::optional<Atom> choose();

  /// Tries each branch at the end of the path, as `next` would, but goes no deeper. It counts the
  /// nodes, lists those that do not fail, and returns `exhausted` once it has tried all.
  Outcome try_branches(std::vector<Branch>& alive);
  /// Extends the path by one step. Returns false if that node fails.
  bool follow(const Step& step) { return tree_.follow(step); }

  /// From now on a solution must satisfy `atom`. With restarts or learning, the search starts
  /// again. `best` is the solution that it must beat.
  void demand(const Atom& atom, std::span<const Value> best);

  /// Makes a learning search start again under other assumptions, with all that it has learnt.
  void assume(std::vector<Atom> assumptions);
  /// After `exhausted`: the assumptions and premises to blame, in their order.
  [[nodiscard]] std::vector<Atom> conflict();

  [[nodiscard]] const SearchTree& tree() const { return tree_; }
  [[nodiscard]] const Store& store() const { return tree_.store(); }
  [[nodiscard]] Stats stats() const { return tree_.stats(); }
  [[nodiscard]] const Guide* guide() const { return brancher_.guide(); }
  /// For a learning search: a measure of its time that repeats exactly, in units of about 50 ns.
  [[nodiscard]] std::uint64_t work() const {
    return clauses_->work() + (guide() != nullptr ? guide()->work() : 0);
  }
  /// Whether the variable order changes with what the search has been through.
  [[nodiscard]] bool learns_order() const {
    return brancher_.follows_failures() || brancher_.follows_decisions();
  }

 private:
  enum class State : std::uint8_t { alive, failed, solved };

  [[nodiscard]] bool out_of_nodes() const { return tree_.nodes() >= node_limit_; }
  [[nodiscard]] bool restart_due() const;
  void restart();
  void arrive(bool alive) { state_ = alive ? State::alive : State::failed; }
  Outcome exhaust();

  const Setup& setup_;
  const Budget& budget_;
  const std::uint64_t node_limit_;
  const std::vector<Var> variables_;
  /// Null unless the search learns.
  std::unique_ptr<ClauseBase> clauses_;
  Brancher brancher_;
  SearchTree tree_;
  Backtracker look_back_;
  Restarts restarts_;
  State state_ = State::failed;
};

}  // namespace csp::detail
