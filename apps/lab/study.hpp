#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "apps/lab/run.hpp"
#include "apps/lab/trace.hpp"
#include "csp/csp.hpp"

namespace ferz::lab {

/// One problem of a study.
struct Instance {
  /// For the reports.
  std::string name;
  /// Called when the instance's turn comes, so that only one model is in memory at a time.
  std::function<csp::Model()> model;
  /// Its place on the horizontal axis of the plots. Instances of one size are averaged.
  double size = 0;
  /// What `size` measures.
  std::string parameter = "size";
  /// Where one problem is modelled in several ways: which. Each gets its own lines in the plots.
  std::string formulation;
};

/// A grid of searches: every instance under every strategy and pair of orders.
struct Study {
  /// They run in this order.
  std::vector<Instance> instances;
  /// Built-in ones or your own. Reports tell strategies and orders apart by their names.
  std::vector<csp::Strategy> strategies;
  /// If there is none, a strategy that learns takes `activity`, and any other `input`.
  std::vector<csp::VarOrder> var_orders;
  /// There must be at least one.
  std::vector<csp::ValueOrder> value_orders{csp::value_order("min")};
  /// Of every run.
  Goal goal = Goal::all;
  /// How many runs each search gets.
  unsigned repeats = 1;
  /// Of the first repeat. Each further one adds 1.
  std::uint64_t seed = 0;
  /// For each run. Raising `limits.cancel` ends the whole study.
  csp::Limits limits;
  /// If not 0, each search is estimated from this many probes, and not run.
  std::uint64_t probes = 0;

  /// Hears of each run before it starts, with no figures, and of the share of runs that are done.
  std::function<void(const Run& run, double share)> on_start;
  /// Hears of each run as it ends.
  std::function<void(const Run& run)> on_finish;
};

/// Makes the runs one at a time and on one thread, so that none disturbs another's time.
std::vector<Run> run(const Study& study);

/// Adds a search of the study's one instance for each strategy and pair of orders. Throws Error if
/// there are several instances.
void record(const Study& study, Trace& trace);

}  // namespace ferz::lab
