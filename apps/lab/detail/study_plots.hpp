#pragma once

#include <span>
#include <string>
#include <vector>

#include "apps/lab/detail/plot.hpp"
#include "apps/lab/run.hpp"

namespace ferz::lab::detail {

struct NamedPlot {
  /// Fit for a file's name, such as "nodes-log".
  std::string name;
  Plot plot;
};

/// Time, nodes and checks against size and nodes by depth, each on a linear and a logarithmic
/// axis; instances solved against time; and the share of instances that have a solution. A plot
/// that the runs have nothing for is left out.
std::vector<NamedPlot> plots(std::span<const Run> runs);

}  // namespace ferz::lab::detail
