// Counting by search. A large tree is cut into units: the subtrees below a frontier of nodes.

#include <utility>

#include "csp/search/detail/search.hpp"

namespace csp::detail {
namespace {

/// Counts the rest of the solver's tree. A solution that uses k of the n interchangeable values
/// stands for n (n - 1) ... (n - k + 1) solutions.
CountResult count_tree(Solver& solver, const Setup& setup, Observer* observer = nullptr) {
  const auto renamings = [&](std::size_t used) {
    Count product = 1;
    for (std::size_t i = 0; i < used; ++i) product *= setup.interchange.values.size() - i;
    return product;
  };
  std::vector<std::uint64_t> by_values_used(1);
  auto outcome = solver.next();
  for (; outcome == Solver::Outcome::solution; outcome = solver.next()) {
    const std::size_t used = solver.tree().values_used();
    if (used >= by_values_used.size()) by_values_used.resize(used + 1);
    ++by_values_used[used];
    if (observer != nullptr && used > 0) observer->stands_for(renamings(used));
  }
  Count total;
  for (std::size_t used = 0; used < by_values_used.size(); ++used) {
    if (by_values_used[used] > 0) total += renamings(used) * by_values_used[used];
  }
  return {count_status(outcome == Solver::Outcome::exhausted, total), total, {}};
}

class SubtreeJob final : public CountJob {
 public:
  SubtreeJob(const Model& model, const Setup& setup, std::span<const Var> scope, Subtrees subtrees)
      : model_(model),
        setup_(setup),
        scope_(scope.begin(), scope.end()),
        subtrees_(std::move(subtrees)) {}

  [[nodiscard]] std::size_t units() const override { return subtrees_.size(); }

  [[nodiscard]] Recipe recipe() const override {
    return {std::string(subtrees_scheme), subtrees_.numbers()};
  }

  /// A step on an interchangeable value stands for those on others.
  void describe(Digest& digest) const override {
    digest.add_list(setup_.interchange.values);
    digest.add_list(setup_.interchange.members);
  }

  [[nodiscard]] std::unique_ptr<Worker> worker(const Budget& budget) const override {
    return std::make_unique<SubtreeWorker>(*this, budget);
  }

 private:
  class SubtreeWorker final : public Worker {
   public:
    SubtreeWorker(const SubtreeJob& job, const Budget& budget)
        : job_(job), solver_(job.model_, job.setup_, budget) {}

    std::optional<Count> count(std::size_t unit) override {
      solver_.begin(job_.scope_, job_.subtrees_.path(unit));
      const auto result = count_tree(solver_, job_.setup_);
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
  std::vector<Var> scope_;
  Subtrees subtrees_;
};

}  // namespace

std::unique_ptr<CountJob> subtree_job(const Model& model, const Setup& setup,
                                      std::span<const Var> scope, const Recipe* recipe,
                                      const Budget& budget) {
  if (recipe != nullptr) {
    if (recipe->scheme != subtrees_scheme) throw OtherCut();
    return std::make_unique<SubtreeJob>(model, setup, scope, Subtrees(model, *recipe));
  }
  Solver solver(model, setup, budget);
  return std::make_unique<SubtreeJob>(model, setup, scope, Subtrees(solver, scope, true));
}

SearchCounter::SearchCounter(const Model& model, const Setup& setup, const Run& run)
    : model_(model), setup_(setup), run_(run), solver_(model, setup, run.budget) {}

CountResult SearchCounter::count(std::span<const Var> scope) {
  bool alive = false;
  if (setup_.one_tree) {
    solver_.begin();
  } else {
    alive = solver_.begin(scope);
  }
  // Every worker builds the whole model, which a small part of it would not repay.
  const bool cut = alive && run_.budget.steps_left() == UINT64_MAX &&
                   16 * scope.size() >= model_.variable_count() &&
                   Subtrees::worth_cutting(solver_, scope);
  if (!cut) return count_tree(solver_, setup_, setup_.observer);
  Subtrees subtrees(solver_, scope, false);
  unit_cost_ += subtrees.cost();
  if (run_.budget.stopped()) return {};
  auto result = run_job(SubtreeJob(model_, setup_, scope, std::move(subtrees)), run_);
  unit_cost_ += std::exchange(result.stats, {});
  return result;
}

Stats SearchCounter::stats() const { return solver_.stats() += unit_cost_; }

}  // namespace csp::detail
