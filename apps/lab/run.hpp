#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ferz::lab {

enum class Goal : std::uint8_t { first, all };

enum class Outcome : std::uint8_t {
  solved,
  infeasible,
  unknown,    ///< A limit or a cancellation ended the run. Its figures are what it had spent.
  estimated,  ///< The search was not run, but probed.
};

/// Counts are exact up to 2^53, which only estimates pass.
struct Figures {
  std::optional<double> solutions;
  std::optional<double> nodes;
  std::optional<double> failures;
  std::optional<double> checks;
  std::optional<double> seconds;
};

/// One search of one instance. Reports need nothing but a list of these.
struct Run {
  std::string instance;
  std::string formulation;
  std::string parameter;
  double size = 0;

  std::string strategy;
  std::string var_order;
  std::string value_order;
  Goal goal = Goal::all;
  std::uint64_t seed = 0;

  Outcome outcome = Outcome::unknown;
  Figures figures;
  /// The first entry is for the root's children.
  std::vector<double> nodes_by_depth;

  /// Of an estimate: the number of probes, and the standard error of each figure.
  std::uint64_t probes = 0;
  Figures errors;
};

}  // namespace ferz::lab
