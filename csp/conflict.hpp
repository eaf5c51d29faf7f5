#pragma once

#include <string>
#include <vector>

#include "csp/options.hpp"

namespace csp {

/// Constraints that stand or fall together, under the name that a user knows them by.
struct Rule {
  std::string name;
  std::vector<ConstraintPtr> constraints;
};

/// What `minimal_conflict` gives.
struct ConflictResult {
  /// `infeasible` if the rules clash, `solved` if they do not, `unknown` if a limit came first.
  Status status = Status::unknown;
  /// The positions of rules that cannot all hold, ascending, and their names. There are none if the
  /// model has no solution even without rules.
  std::vector<std::size_t> positions;
  std::vector<std::string> names;
  /// Whether leaving out any one of them ends the clash. Only a limit can make it false.
  bool minimal = false;
  Stats stats;
};

/// Says which of the rules clash, given the model's own constraints. The objective plays no part.
/// Of the options it reads the limits, the seed and the phases.
ConflictResult minimal_conflict(const Model& model, const std::vector<Rule>& rules,
                                const Options& options = {});

/// The same, where the model's constraints of one name are a rule, in the order in which the names
/// first come. Those without a name always hold.
ConflictResult named_conflict(const Model& model, const Options& options = {});

}  // namespace csp
