// Counting by search. A large tree is cut into units: the subtrees below a frontier of nodes.

#include <cmath>
#include <map>
#include <utility>

#include "csp/parallel/count_job.hpp"
#include "csp/search/search.hpp"

namespace csp::detail {
namespace {

using Path = std::vector<Step>;

/// Counts the rest of the solver's tree. A solution that uses k of the n interchangeable values
/// stands for n (n - 1) ... (n - k + 1) solutions.
CountResult count_tree(Solver& solver, std::size_t interchangeable) {
  std::vector<std::uint64_t> by_values_used(1);
  auto outcome = solver.next();
  for (; outcome == Solver::Outcome::solution; outcome = solver.next()) {
    if (solver.values_used() >= by_values_used.size()) {
      by_values_used.resize(solver.values_used() + 1);
    }
    ++by_values_used[solver.values_used()];
  }
  Count total;
  Count renamings = 1;
  for (std::size_t used = 0; used < by_values_used.size(); ++used) {
    total += renamings * by_values_used[used];
    renamings *= interchangeable - used;
  }
  return {count_status(outcome == Solver::Outcome::exhausted, total), total, {}};
}

/// The logarithm of the number of assignments left.
double log_size(const Store& store, std::span<const Var> scope) {
  double sum = 0;
  for (const Var var : scope) sum += std::log2(static_cast<double>(store.size(var)));
  return sum;
}

class SubtreeJob final : public CountJob {
 public:
  /// Splits the node with the most assignments left until there are enough units, or all are small.
  SubtreeJob(const Model& model, const Setup& setup, std::span<const Var> scope, Solver& solver,
             const Stop& stop)
      : model_(model), setup_(setup), scope_(scope) {
    std::multimap<double, Path, std::greater<>> nodes{{log_size(solver.store(), scope), {}}};
    while (!nodes.empty() && nodes.begin()->first > small && stats_.nodes < most_nodes) {
      const auto parent = nodes.extract(nodes.begin());
      Path path = parent.mapped();
      const auto decision = solver.begin(scope, path) ? solver.choose() : std::nullopt;
      if (!decision) break;
      path.push_back({*decision});
      for (const bool taken : {true, false}) {
        path.back().taken = taken;
        ++*stats_.nodes;
        if (solver.begin(scope, path)) {
          nodes.emplace(log_size(solver.store(), scope), path);
        } else {
          ++*stats_.failures;
        }
      }
    }
    cut_short_ = stop.requested();
    for (auto& [size, path] : nodes) paths_.push_back(std::move(path));
  }

  /// A tree with at most 2^small assignments is not worth cutting.
  static constexpr double small = 24;

  [[nodiscard]] bool cut_short() const { return cut_short_; }
  [[nodiscard]] const Stats& cutting_cost() const { return stats_; }
  [[nodiscard]] std::size_t units() const override { return paths_.size(); }

  [[nodiscard]] std::unique_ptr<Worker> worker(const Stop& stop) const override {
    return std::make_unique<SubtreeWorker>(*this, stop);
  }

 private:
  static constexpr std::uint64_t most_nodes = 2048;

  class SubtreeWorker final : public Worker {
   public:
    SubtreeWorker(const SubtreeJob& job, const Stop& stop)
        : job_(job), solver_(job.model_, job.setup_, stop) {}

    std::optional<Count> count(std::size_t unit) override {
      solver_.begin(job_.scope_, job_.paths_[unit]);
      const auto result = count_tree(solver_, job_.setup_.interchange.values.size());
      if (result.status == Status::unknown) return std::nullopt;
      return result.solutions;
    }

    [[nodiscard]] Stats stats() const override { return solver_.stats(); }

   private:
    const SubtreeJob& job_;
    Solver solver_;
  };

  const Model& model_;
  const Setup& setup_;
  std::span<const Var> scope_;
  std::vector<Path> paths_;
  bool cut_short_ = false;
  Stats stats_{.nodes = 0, .failures = 0};
};

}  // namespace

SearchCounter::SearchCounter(const Model& model, const Setup& setup, const Run& run)
    : model_(model), setup_(setup), run_(run), solver_(model, setup, run.stop) {}

CountResult SearchCounter::count(std::span<const Var> scope) {
  bool alive = false;
  if (setup_.one_tree) {
    solver_.begin();
  } else {
    alive = solver_.begin(scope);
  }
  // Every worker builds the whole model, which a small part of it would not repay.
  const bool cut = alive && !setup_.node_limit && 16 * scope.size() >= model_.variable_count() &&
                   log_size(solver_.store(), scope) > SubtreeJob::small;
  if (!cut) return count_tree(solver_, setup_.interchange.values.size());
  const SubtreeJob job(model_, setup_, scope, solver_, run_.stop);
  auto result = job.cut_short() ? CountResult{} : run_job(job, run_);
  unit_cost_ += job.cutting_cost();
  unit_cost_ += std::exchange(result.stats, {});
  return result;
}

Stats SearchCounter::stats() const { return solver_.stats() += unit_cost_; }

}  // namespace csp::detail
