#include "apps/lab/study.hpp"

#include "problems/common/error.hpp"

namespace ferz::lab {
namespace {

/// Counts the nodes at each depth of the tree. That is the number of decisions in force, unless
/// branching is two-way: `x != v` goes one deeper in the tree, and is no decision.
class DepthCounter final : public csp::Observer {
 public:
  void decide(const csp::Atom& /*branch*/, std::uint32_t decisions) override {
    const std::size_t above = depths_.back();
    depths_.resize(decisions + 1);
    depths_.back() = above + 1;
    if (nodes_.size() == above) nodes_.push_back(0);
    ++nodes_[above];
  }

  void backtrack(std::uint32_t decisions) override { depths_.resize(decisions + 1); }

  void start_over(std::optional<std::uint64_t> /*discrepancies*/) override { depths_ = {0}; }

  [[nodiscard]] const std::vector<double>& nodes() const { return nodes_; }

 private:
  /// For each number of decisions up to the present one, the depth of the last node with so many.
  std::vector<std::size_t> depths_{0};
  std::vector<double> nodes_;
};

/// The options of each strategy and pair of orders.
std::vector<csp::Options> grid_of(const Study& study) {
  std::vector<csp::Options> grid;
  for (const auto& strategy : study.strategies) {
    if (study.goal == Goal::all && strategy.traversal != csp::Traversal::depth_first)
      throw Error(strategy.name + " finds only one solution, so it needs the goal first");
    const bool learns = strategy.look_back == csp::LookBack::learning;
    const std::vector usual{csp::var_order(learns ? "activity" : "input")};
    for (const auto& var_order : study.var_orders.empty() ? usual : study.var_orders) {
      for (const auto& value_order : study.value_orders) {
        grid.push_back({.threads = 1,
                        .limits = study.limits,
                        .seed = study.seed,
                        .strategy = strategy,
                        .var_order = var_order,
                        .value_order = value_order});
      }
    }
  }
  if (grid.empty()) throw Error("a study needs a strategy and a value order");
  return grid;
}

csp::CountResult search_for(Goal goal, const csp::Model& model, csp::Options options) {
  if (goal == Goal::all) return csp::count(model, options);
  if (options.strategy->traversal != csp::Traversal::depth_first) {
    options.first_valid = true;
    const auto result = csp::solve(model, options);
    if (!result.solution) return {result.status, 0, result.stats};
    return {csp::Status::solved, 1, result.stats};
  }
  return csp::solutions(
      model, [](const csp::Solution& /*first*/) { return false; }, options);
}

void measure(const csp::Model& model, csp::Options options, Run& run) {
  DepthCounter depths;
  options.observer = &depths;
  const csp::CountResult result = search_for(run.goal, model, options);
  const csp::Stats& stats = result.stats;
  run.figures = {.nodes = stats.steps(),
                 .failures = stats.failures.value_or(0),
                 .checks = stats.checks,
                 .seconds = stats.seconds,
                 .revisions = stats.revisions};
  run.nodes_by_depth = depths.nodes();
  if (result.status == csp::Status::unknown) return;
  run.outcome = result.status == csp::Status::solved ? Outcome::solved : Outcome::infeasible;
  run.figures.solutions = std::stod(result.solutions.to_string());
}

void predict(const csp::Model& model, const csp::Options& options, std::uint64_t probes, Run& run) {
  const csp::Estimate estimate = csp::estimate(model, probes, options);
  run.probes = estimate.probes;
  if (estimate.probes < 2) return;
  run.outcome = Outcome::estimated;
  const auto figures = [&](double csp::Guess::*part) {
    return Figures{estimate.solutions.*part, estimate.nodes.*part, estimate.failures.*part,
                   estimate.checks ? std::optional((*estimate.checks).*part) : std::nullopt,
                   estimate.seconds.*part};
  };
  run.figures = figures(&csp::Guess::mean);
  run.errors = figures(&csp::Guess::error);
  run.nodes_by_depth = estimate.nodes_by_depth;
}

/// Throws now what a later run would, before time is spent on the earlier ones.
void check_estimable(const Study& study, const std::vector<csp::Options>& grid) {
  if (study.goal != Goal::all) throw Error("only a search for all solutions can be estimated");
  if (study.probes < 2) throw Error("an estimate needs at least two probes, to know its error");
  for (const auto& options : grid) csp::estimate(csp::Model(), 0, options);
}

bool cancelled(const Study& study) {
  return study.limits.cancel != nullptr && study.limits.cancel->load();
}

Run planned_run(const Instance& instance, const csp::Options& options, Goal goal) {
  Run run{instance.name, instance.formulation, instance.parameter, instance.size};
  if (options.strategy) run.strategy = options.strategy->name;
  if (options.var_order) run.var_order = options.var_order->name;
  if (options.value_order) run.value_order = options.value_order->name;
  run.goal = goal;
  run.seed = options.seed;
  return run;
}

}  // namespace

std::vector<Run> run(const Study& study) {
  const auto grid = grid_of(study);
  if (study.probes > 0) check_estimable(study, grid);
  const std::size_t runs_each = grid.size() * study.repeats;
  const auto total = static_cast<double>(study.instances.size() * runs_each);
  std::vector<Run> runs;
  for (const Instance& instance : study.instances) {
    const csp::Model model = instance.model();
    for (std::size_t i = 0; i < runs_each; ++i) {
      if (cancelled(study)) return runs;
      csp::Options options = grid[i / study.repeats];
      options.seed += i % study.repeats;
      Run next = planned_run(instance, options, study.goal);
      if (study.on_start) study.on_start(next, static_cast<double>(runs.size()) / total);
      if (study.probes > 0) {
        predict(model, options, study.probes, next);
      } else {
        measure(model, options, next);
      }
      if (study.on_finish) study.on_finish(next);
      runs.push_back(std::move(next));
    }
  }
  return runs;
}

void record(const Study& study, Trace& trace) {
  if (study.instances.size() != 1) {
    throw Error(
        fmt::format("a trace shows one instance, and this study has {}", study.instances.size()));
  }
  const auto grid = grid_of(study);
  if (grid.size() > Trace::max_searches) {
    throw Error(fmt::format("a trace shows at most {} searches, and this study has {}",
                            Trace::max_searches, grid.size()));
  }
  const csp::Model model = study.instances.front().model();
  for (csp::Options options : grid) {
    trace.watch_until_cut(model, options);
    search_for(study.goal, model, options);
  }
}

}  // namespace ferz::lab
