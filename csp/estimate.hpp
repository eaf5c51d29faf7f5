#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "csp/model/model.hpp"
#include "csp/options.hpp"

namespace csp {

/// The mean of many random trials, and its standard error.
struct Guess {
  double mean = 0;
  double error = 0;
};

/// What a search for all solutions would find and cost.
struct Estimate {
  /// The probes that were completed. With fewer than two, the rest means nothing.
  std::uint64_t probes = 0;
  Guess solutions;
  Guess nodes;
  Guess failures;
  std::optional<Guess> checks;
  /// On one thread. The error is that of the nodes; the speed of a node is less certain.
  Guess seconds;
  /// The first entry is for the root's children.
  std::vector<double> nodes_by_depth;
};

/// Predicts the search that `solutions` would make with these options, from random walks down its
/// tree (Knuth, 1975). A limit ends the probing early. The counts are unbiased, but where a few
/// rare paths hold most of the tree, too few probes understate both them and their error.
///
/// A probe has no history. So this throws Error for a strategy that jumps and for an order that
/// learns from failures, and it cannot see the checks that a look-ahead such as `bm` remembers.
Estimate estimate(const Model& model, std::uint64_t probes, const Options& options = {});

}  // namespace csp
