#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apps/lab/plot.hpp"
#include "apps/lab/run.hpp"

namespace ferz::lab {

// Runs of one strategy and pair of orders on instances of one size are averaged. A run that hit a
// limit is counted apart, and is in no mean. Each function throws Error if the runs' sizes measure
// different things.

/// A table in plain text.
std::string table(std::span<const Run> runs);

struct NamedPlot {
  /// Fit for a file's name, such as "nodes-log".
  std::string name;
  Plot plot;
};

/// Time, nodes and checks against size and nodes by depth, each on a linear and a logarithmic
/// axis; instances solved against time; and the share of instances that have a solution. A plot
/// that the runs have nothing for is left out.
std::vector<NamedPlot> plots(std::span<const Run> runs);

/// The plots and the table as one page that needs no other file.
std::string html_report(std::span<const Run> runs, std::string_view title = "A study");

}  // namespace ferz::lab
