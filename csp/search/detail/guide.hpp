#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "csp/search/detail/clause_base.hpp"
#include "csp/search/detail/neighbourhood.hpp"
#include "csp/search/detail/phase_brancher.hpp"
#include "csp/search/detail/restarts.hpp"
#include "csp/search/detail/setup.hpp"

namespace csp::detail {

/// Takes the decisions of a search that has phases or learns. A learning search is a row of runs
/// from the top, and each follows one way to decide. The ways take turns by the work they have had.
class Guide {
 public:
  /// `clauses` is null unless the search learns.
  Guide(const Model& model, const Setup& setup, ClauseBase* clauses);

  /// Nothing leaves the decision to the setup's orders.
  std::optional<Atom> choose(Store& store);

  [[nodiscard]] bool run_is_over(std::uint64_t failures) const;
  /// Call it at the top of the tree.
  void start_run(Store& store, std::uint64_t failures);

  /// The best solution so far, which the search must now beat.
  void follow(std::span<const Value> best);

  PhaseBrancher& phases() { return phases_; }

 private:
  enum Way : std::uint8_t { by_phases, by_activity, by_best, by_neighbourhood, ways };

  [[nodiscard]] bool obeys(std::uint64_t failures) const;
  [[nodiscard]] Way next_way() const;
  void aim(const Store& store, bool improved);

  const Model& model_;
  const Setup& setup_;
  ClauseBase* clauses_;
  PhaseBrancher phases_;
  std::optional<Neighbourhood> neighbourhood_;
  std::vector<Value> best_;
  bool improved_ = false;

  Way way_ = by_phases;
  std::uint64_t run_end_ = UINT64_MAX;
  std::uint64_t work_at_start_ = 0;
  /// For each way: its work so far, over its share.
  std::array<double, ways> spent_{};
  /// For each way: how much it has improved the objective lately.
  std::array<double, ways> merit_{};
  std::array<Restarts, ways> lengths_;

  /// While solutions come easily, a run first asks for one that is better by `stride_`.
  std::optional<Atom> aim_;
  Value stride_ = 1;
};

}  // namespace csp::detail
