#pragma once

#include <algorithm>
#include <atomic>
#include <memory>

#include "csp/grid/detail/breakout.hpp"
#include "csp/grid/detail/clash_table.hpp"
#include "csp/grid/detail/grid_moves.hpp"
#include "csp/local/detail/annealer.hpp"
#include "csp/local/detail/recombination.hpp"
#include "csp/local/detail/tabu.hpp"
#include "csp/local/local_options.hpp"
#include "csp/parallel/detail/threads.hpp"

namespace csp::detail {

/// Independent runs of local search, one a thread, that share only the best solution. Each call
/// goes on from where the last one ended. A short one is left to the first run alone.
class LocalPortfolio {
 public:
  /// `on_grid` has breakout look for the first solution, in place of tabu search.
  LocalPortfolio(const Model& model, std::span<const CostTermPtr> terms,
                 const LocalOptions& options, std::uint64_t seed, unsigned threads, bool on_grid,
                 Budget& budget, Incumbent& incumbent)
      : model_(model),
        terms_(terms),
        options_(options),
        seed_(seed),
        budget_(budget),
        incumbent_(incumbent),
        on_grid_(on_grid),
        workers_(threads) {
    worker(0);
  }

  /// Whether the atoms leave some variable no value. Nothing else may be called then.
  [[nodiscard]] bool refuted() const { return workers_[0]->landscape.allowed().any_empty(); }

  /// The variables with a choice of values.
  [[nodiscard]] std::size_t movable() const { return workers_[0]->landscape.movable().size(); }

  /// On a grid: the values with which the first run broke least.
  [[nodiscard]] std::span<const Value> nearest() const { return breakout(*workers_[0]).nearest(); }

  // These return the steps of the longest run.

  /// Looks for a first solution.
  std::uint64_t repair(std::uint64_t steps) {
    return on_each(steps < 50'000 + 10 * model_.variable_count(), [&](Worker& worker) {
      const auto stopping = [&] { return budget_.stopped() || incumbent_.found(); };
      if (!on_grid_ && !worker.tabu)
        worker.tabu.emplace(worker.landscape, worker.random, options_.start);
      const std::uint64_t taken =
          on_grid_ ? breakout(worker).run(steps, stopping) : worker.tabu->run(steps, stopping);
      worker.offer_if_solved(incumbent_);
      return taken;
    });
  }

  /// The same, by recombination.
  std::uint64_t recombine(const ValueClasses& graph, std::uint64_t steps) {
    return on_each(false, [&](Worker& worker) {
      if (!worker.recombination) worker.recombination.emplace(graph, worker.random.next());
      const std::uint64_t taken =
          worker.recombination->run(steps, [&] { return budget_.stopped() || incumbent_.found(); });
      if (const auto values = worker.recombination->solution()) {
        worker.landscape.jump(*values);
        worker.offer_if_solved(incumbent_);
      }
      return taken;
    });
  }

  /// On a grid, and with a solution: again and again, takes it part of the way back to the start
  /// and repairs it in at most `each` steps.
  std::uint64_t repair_again(std::uint64_t steps, std::uint64_t each) {
    std::vector<Value> start;
    const Cost start_cost = incumbent_.best(start);
    return on_each(steps < 20'000, [&](Worker& worker) {
      std::vector best = start;
      Cost best_cost = start_cost;
      std::uint64_t taken = 0;
      const auto stopping = [&] { return budget_.stopped() || incumbent_.settled(); };
      while (taken < steps && !stopping()) {
        breakout(worker).revert_some(best);
        // Beginning again costs about a step for every fifty variables.
        taken +=
            breakout(worker).run(std::min(each, steps - taken), stopping) + 1 + best.size() / 50;
        worker.offer_if_solved(incumbent_);
        Landscape& landscape = worker.landscape;
        if (landscape.violations().total() > 0 || landscape.costs().total() > best_cost) continue;
        best.assign(landscape.values().begin(), landscape.values().end());
        best_cost = landscape.costs().total();
      }
      return std::min(taken, steps);
    });
  }

  /// Anneals, until the budget's clock says `until` at the latest. It needs a solution.
  std::uint64_t anneal(std::uint64_t steps, double until) {
    std::vector<Value> start;
    incumbent_.best(start);
    // A run that joins late takes over the temperatures that the first has learnt.
    const auto cooling = workers_[0]->annealer ? workers_[0]->annealer->cooling() : std::nullopt;
    return on_each(steps < 1'000'000, [&](Worker& worker) {
      worker.landscape.check_stop();
      worker.tabu.reset();
      worker.breakout.reset();
      worker.landscape.jump(start);
      if (!worker.annealer) {
        const auto& grid = model_.grid();
        worker.moves = grid
                           ? std::make_unique<GridMoveMaker>(worker.landscape, *grid, worker.random)
                           : std::make_unique<MoveMaker>(worker.landscape, worker.random);
        worker.annealer.emplace(worker.landscape, *worker.moves, worker.random, cooling);
      }
      return worker.annealer->cool(steps, until, budget_, incumbent_);
    });
  }

  /// The steps of all runs.
  [[nodiscard]] std::uint64_t moves() const { return moves_; }

 private:
  struct Worker {
    Worker(const Model& model, std::span<const CostTermPtr> terms, bool audit, std::uint64_t seed,
           const Budget& budget)
        : landscape(model, terms, count_conflicts, audit, &budget), random(seed) {}

    Landscape landscape;
    Random random;
    std::optional<Tabu> tabu;
    std::optional<Recombination> recombination;
    std::optional<Breakout> breakout;
    std::unique_ptr<MoveMaker> moves;
    std::optional<Annealer> annealer;

    void offer_if_solved(Incumbent& incumbent) {
      if (landscape.violations().total() > 0) return;
      landscape.costs().reset();
      incumbent.offer(landscape.values(), landscape.costs().total());
    }
  };

  Worker& worker(std::size_t index) {
    if (!workers_[index]) {
      const std::uint64_t seed = Random(Random(seed_).next() + index).next();
      workers_[index] = std::make_unique<Worker>(model_, terms_, options_.audit, seed, budget_);
    }
    return *workers_[index];
  }

  Breakout& breakout(Worker& worker) const {
    if (!worker.breakout) {
      worker.breakout.emplace(worker.landscape, *model_.grid(), worker.random, options_.start,
                              options_.stay_near_start);
    }
    return *worker.breakout;
  }

  std::uint64_t on_each(bool alone, const std::function<std::uint64_t(Worker&)>& work) {
    std::vector<std::uint64_t> taken(alone ? 1 : workers_.size());
    std::atomic<std::size_t> next = 0;
    on_threads(static_cast<unsigned>(taken.size()), budget_, [&] {
      const std::size_t index = next++;
      if (index == 0 || !budget_.stopped()) taken[index] = work(worker(index));
    });
    for (const std::uint64_t steps : taken) moves_ += steps;
    return *std::max_element(taken.begin(), taken.end());
  }

  const Model& model_;
  std::span<const CostTermPtr> terms_;
  const LocalOptions& options_;
  std::uint64_t seed_;
  Budget& budget_;
  Incumbent& incumbent_;
  bool on_grid_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::uint64_t moves_ = 0;
};

}  // namespace csp::detail
