#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ferz::lab {

/// How many solutions a search looks for.
enum class Goal : std::uint8_t { first, all };

/// How a run ended.
enum class Outcome : std::uint8_t {
  solved,      ///< It reached its goal, with at least one solution.
  infeasible,  ///< It proved that there is no solution.
  unknown,     ///< A limit or a cancellation ended the run. Its figures are what it had spent.
  estimated,   ///< The search was not run, but probed.
};

/// What a search found and cost. Counts are exact up to 2^53, which only estimates pass.
struct Figures {
  /// Absent after a limit.
  std::optional<double> solutions;
  /// The values tried, or the moves of min-conflicts, and the values that failed at once.
  std::optional<double> nodes;
  std::optional<double> failures;
  /// The tests of values against a constraint, where the strategy counts them.
  std::optional<double> checks;
  /// It includes setting up the strategy, but not building the model.
  std::optional<double> seconds;
  /// Of a consistency algorithm that revises arcs or paths.
  std::optional<double> revisions;
};

/// One search of one instance. Reports need nothing but a list of these.
struct Run {
  /// The name and the other fields of its `Instance`.
  std::string instance;
  std::string formulation;
  std::string parameter;
  double size = 0;

  /// How it searched: the names of its parts, its goal and its seed.
  std::string strategy;
  std::string var_order;
  std::string value_order;
  Goal goal = Goal::all;
  std::uint64_t seed = 0;

  /// What came of it.
  Outcome outcome = Outcome::unknown;
  Figures figures;
  /// The first entry is for the root's children.
  std::vector<double> nodes_by_depth;

  /// Of an estimate: the number of probes, and the standard error of each figure.
  std::uint64_t probes = 0;
  Figures errors;
};

}  // namespace ferz::lab
