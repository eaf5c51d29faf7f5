// Solving as a plan says: its drivers take their turns out of one budget, and share one incumbent.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "csp/detail/hints.hpp"
#include "csp/detail/local_portfolio.hpp"
#include "csp/detail/portfolio.hpp"
#include "csp/detail/runner.hpp"
#include "csp/local/detail/landscape.hpp"
#include "csp/local/detail/min_conflicts.hpp"
#include "csp/local/detail/plain_min_conflicts.hpp"
#include "csp/local/detail/violation_search.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/model/detail/structure.hpp"
#include "csp/search/detail/search.hpp"

namespace csp::detail {
namespace {

Incumbent::Scale scale_of(const Request& request) {
  if (request.plan.total) return request.plan.total->scale();
  const auto& objective = request.model.objective();
  if (!objective) return {};
  const auto [term, maximise] = *objective;
  const Interval domain = request.model.domains()[term.var().index()];
  return {.sign = maximise ? -1 : 1,
          .least = maximise ? -(domain.max + term.offset()) : domain.min + term.offset()};
}

constexpr std::uint64_t nodes_between_bounds = 1000;

class Runner {
 public:
  Runner(const Request& request, LocalOptions local)
      : request_(request),
        plan_(request.plan),
        local_(std::move(local)),
        budget_(request.budget),
        incumbent_(request.model, scale_of(request), request.options.first_valid,
                   request.options.on_improvement, request.options.on_bound) {
    if (!request.model.hints().empty()) local_.start = plan_.hints.values;
    const Limits& limits = request.options.limits;
    // Local search alone can never say no, so without a limit it has to give up some time.
    const bool endless = request.options.method == Method::local && !limits.time && !limits.steps;
    if (endless) patience_ = 1'000'000 + 20'000 * request.model.variable_count();
    if (local_.patience && (plan_.total || plan_.lines)) patience_ = *local_.patience;
  }

  SolveResult run() {
    if (!plan_.refutation.empty()) incumbent_.close();
    for (const Stage& stage : plan_.stages) {
      if (!is_open()) break;
      if (stage.turns.front().driver == Driver::learning) {
        learn(stage);
        if (budget_.exhausted()) break;
        continue;
      }
      std::vector<std::function<void(Round)>> drivers;
      drivers.reserve(stage.turns.size());
      for (const Turn& turn : stage.turns)
        drivers.emplace_back([&](Round round) { take(turn, round); });
      try {
        take_turns(
            budget_, schedule_of(stage), [&] { return is_open(stage.aim); }, drivers);
      } catch (const Landscape::Stopped&) {
        stats_.method = Method::local;
      }
      if (budget_.exhausted()) break;
    }
    return finish();
  }

 private:
  [[nodiscard]] bool is_open(Stage::Aim aim = Stage::Aim::answer) const {
    if (aim == Stage::Aim::first_solution && incumbent_.found()) return false;
    const bool impatient = improved_at_ && budget_.steps() - *improved_at_ >= patience_;
    return !incumbent_.settled() && !given_up_ && !impatient;
  }

  void take(const Turn& turn, Round round) {
    const std::uint64_t steps = std::min(round.steps, budget_.steps_left());
    const std::uint64_t nodes = round.steps / turn.steps_per_node;
    switch (turn.driver) {
      case Driver::hints:
        return follow_hints();
      case Driver::packed:
        return list_first();
      case Driver::search:
        return search(steps);
      case Driver::first_solution:
        return search_for_first(nodes);
      case Driver::branch_and_bound:
        return branch_and_bound(nodes);
      case Driver::tightest:
        return search_tightest(nodes, round.number == 0);
      case Driver::remainder:
        return search_remainder(nodes, round.number == 0);
      case Driver::plain_min_conflicts:
        return plain_min_conflicts(steps);
      case Driver::min_conflicts:
        return min_conflicts(std::min(steps, patience_), round.number == 0);
      case Driver::tabu:
      case Driver::breakout:
        return find_first(turn, std::min({nodes, steps, patience_}));
      case Driver::recombination:
        return spend(portfolio_->recombine(*plan_.classes, std::min(steps, patience_)),
                     "recombination");
      case Driver::repair:
        return repair(steps);
      case Driver::annealing:
        return anneal(steps, round.number == 0);
      case Driver::violation_search:
        return weigh_violations(std::min(steps, patience_), turn.threads);
      default:
        // The others are subsolvers, and take their turns in `learn`.
        return;
    }
  }

  /// `driver` names local search, which then gets the credit in the statistics.
  void spend(std::uint64_t steps, std::string_view driver = {}) {
    budget_.spend(steps);
    const bool improved = std::exchange(last_cost_, incumbent_.cost()) != incumbent_.cost();
    improved_at_ = improved ? budget_.steps() : improved_at_.value_or(0);
    if (driver.empty()) return;
    stats_.method = Method::local;
    stats_.kernel = driver;
  }

  // Hints.

  void follow_hints() {
    auto [values, stats] = solution_from_hints(request_);
    hinted_ = std::move(values);
    if (plan_.hints.in_reserve) return;
    stats_ += stats;
    budget_.spend(stats.steps());
    if (!hinted_) return;
    offer_hinted();
    if (request_.options.method != Method::automatic) stats_.method = request_.options.method;
    // The stage for a first solution will be skipped, but it sets local search up.
    for (const Stage& stage : plan_.stages) {
      for (const Turn& turn : stage.turns) {
        const bool moves = turn.driver == Driver::tabu || turn.driver == Driver::breakout;
        if (moves && is_open() && !portfolio_) find_first(turn, 0);
      }
    }
  }

  void offer_hinted() {
    Cost cost = 0;
    if (plan_.total) {
      cost = plan_.total->of(*hinted_);
    } else if (const auto& objective = request_.model.objective()) {
      const Term term = objective->term;
      cost = incumbent_.cost_of((*hinted_)[term.var().index()] + term.offset());
    }
    incumbent_.offer(*hinted_, cost);
  }

  // The complete methods on the model itself.

  void list_first() {
    const auto listed = packed_solutions(*plan_.form, *plan_.components.front().packing,
                                         request_.run(), [&](std::span<const Value> values) {
                                           incumbent_.offer(values, 0);
                                           return false;
                                         });
    if (listed.status == Status::infeasible) incumbent_.close();
    stats_ = listed.stats;
  }

  [[nodiscard]] const Model& searched() const {
    return plan_.presolved ? *plan_.presolved : request_.model;
  }

  void search(std::uint64_t nodes) {
    const Budget turn(budget_, nodes);
    Pursuit pursuit(searched(), plan_.search, turn, incumbent_);
    while (pursuit.advance(nodes_between_bounds)) {
    }
    stats_ += pursuit.solver().stats();
    spend(pursuit.solver().stats().steps());
  }

  /// If learning runs out of room, the plan follows it with a plain search.
  void learn(const Stage& stage) {
    Budget turn(budget_, budget_.left().steps);
    const unsigned threads = stage.turns.front().threads;
    const bool by_clock = request_.options.limits.time || threads > 1;
    const Stats stats = run_portfolio(searched(), plan_.learning, stage.turns, by_clock,
                                      {turn, threads}, incumbent_);
    stats_ += stats;
    spend(stats.steps());
  }

  // The complete methods on models of their own.

  SolveResult subsearch(const Model& model, Options options, std::uint64_t nodes) {
    options.limits.steps =
        nodes < Schedule::unlimited ? std::min(nodes, budget_.steps_left()) : budget_.left().steps;
    options.seed += subsearches_++;
    SolveResult result = run_solve(*Subrequest(model, Goal::solve, options, budget_));
    stats_ += result.stats;
    spend(result.stats.steps());
    if (result.status != Status::unknown && !incumbent_.found()) {
      stats_.method = Method::search;
      stats_.kernel = {};
    }
    return result;
  }

  /// Fewer nodes than variables would not reach a solution.
  [[nodiscard]] bool too_few(std::uint64_t nodes) const {
    return portfolio_ && nodes <= portfolio_->movable();
  }

  void search_for_first(std::uint64_t nodes) {
    if (too_few(nodes)) return;
    Options options = request_.options;
    options.first_valid = true;
    options.on_improvement = nullptr;
    options.on_bound = nullptr;
    SolveResult found = subsearch(request_.model, std::move(options), nodes);
    if (found.status == Status::infeasible) incumbent_.close(std::move(found.conflict));
    if (!found.solution) return;
    incumbent_.offer(found.solution->values(), plan_.total->of(found.solution->values()));
    spend(0);
  }

  void branch_and_bound(std::uint64_t nodes) {
    if (too_few(nodes)) return;
    Options options = request_.options;
    // It knows nothing of the variable for the total.
    options.observer = nullptr;
    options.on_bound = [&](Value bound) { incumbent_.raise_bound(bound); };
    options.on_improvement = [&](const Solution& solution, Value /*bound*/) {
      const auto values = solution.values();
      incumbent_.offer(values.first(values.size() - 1), values.back());
    };
    const auto found = subsearch(plan_.total->as_objective(incumbent_.cost() - 1), options, nodes);
    if (found.bound) incumbent_.raise_bound(*found.bound);
    if (found.status == Status::infeasible) incumbent_.close();
  }

  void search_tightest(std::uint64_t nodes, bool first) {
    if (first) tightest_ = Remainder::tightest(*plan_.lines, *placement_);
    if (!tightest_) return;
    const Status status = subsearch(tightest_->model(), request_.options, nodes).status;
    if (status == Status::infeasible) incumbent_.close();
    if (status != Status::unknown) tightest_.reset();
  }

  void search_remainder(std::uint64_t nodes, bool first) {
    if (first) remainder_ = Remainder::of(*plan_.lines, *placement_);
    if (!remainder_ && request_.model.variable_count() > 5000) return;
    const auto found =
        subsearch(remainder_ ? remainder_->model() : request_.model, request_.options, nodes);
    if (found.status == Status::infeasible) incumbent_.close();
    if (found.solution && remainder_)
      incumbent_.offer(remainder_->expand(found.solution->values()), 0);
    if (found.solution && !remainder_) incumbent_.offer(found.solution->values(), 0);
  }

  // Local search.

  void plain_min_conflicts(std::uint64_t steps) {
    // It can never say no, so without a limit it has to give up some time.
    const Limits& limits = request_.options.limits;
    if (!limits.time && !limits.steps) steps = 100'000 + 1000 * request_.model.variable_count();
    const Stats stats =
        repair_plainly(request_.model, plan_.search, Budget(budget_, steps), incumbent_);
    stats_ += stats;
    spend(stats.steps(), "min-conflicts");
  }

  void min_conflicts(std::uint64_t steps, bool first) {
    if (first) placement_.emplace(*plan_.lines, request_.options.seed, local_.start);
    const std::uint64_t taken = placement_->run(steps, budget_);
    spend(taken, "min-conflicts");
    stats_.moves = stats_.moves.value_or(0) + taken;
    if (placement_->solved()) {
      incumbent_.offer(std::vector<Value>(placement_->values().begin(), placement_->values().end()),
                       0);
    } else if (placement_->refuted() ||
               (first && !budget_.stopped() &&
                (has_overfull_interval(request_.model) ||
                 Remainder::has_gap(*plan_.lines, *placement_, budget_)))) {
      incumbent_.close();
    }
  }

  void find_first(const Turn& turn, std::uint64_t steps) {
    const bool on_grid = turn.driver == Driver::breakout;
    if (!portfolio_) {
      portfolio_.emplace(request_.model, plan_.total->terms(), local_, request_.options.seed,
                         turn.threads, on_grid, budget_, incumbent_);
    }
    if (!portfolio_->refuted()) spend(portfolio_->repair(steps), on_grid ? "breakout" : "tabu");
    if (portfolio_->refuted() || portfolio_->movable() == 0) return incumbent_.close();
    if (incumbent_.found() || !on_grid || !local_.on_setback) return;
    const auto nearest = portfolio_->nearest();
    given_up_ = !local_.on_setback(
        SolutionAccess::make(registry_of(request_.model), {nearest.begin(), nearest.end()}));
  }

  /// A repair is measured by what the first solution took. Its gains come ever more slowly, and it
  /// should be quick, so only a step limit gets more than the usual length.
  Schedule schedule_of(const Stage& stage) {
    if (stage.turns.front().driver != Driver::repair) return stage.schedule;
    repair_steps_ = 200 + budget_.steps();
    const std::uint64_t usual =
        10 * repair_steps_ + std::min<std::uint64_t>(1000 * portfolio_->movable(), 50'000);
    if (!request_.options.limits.steps) {
      patience_ = std::min(patience_, usual);
      repairs_end_ = budget_.steps() + 2 * usual;
    }
    return {4 * repair_steps_, 2, usual / 4};
  }

  void repair(std::uint64_t steps) {
    given_up_ = budget_.steps() >= repairs_end_;
    if (!given_up_) spend(portfolio_->repair_again(steps, repair_steps_), "breakout");
  }

  /// Short coolings teach the annealer its temperatures, and let branch and bound settle a small
  /// model early. If they go on finding better solutions, the model is a hard one. Then, or when no
  /// longer round would fit, one last cooling gets all that is left.
  void anneal(std::uint64_t steps, bool first) {
    const auto& time = request_.options.limits.time;
    // The last moments are kept for handing the answer back.
    const double until = time ? time->count() - std::min(0.005 * time->count(), 0.05) : HUGE_VAL;
    const double share = budget_.share_spent();
    const double last_round = share - std::exchange(share_at_cooling_, share);
    if (first || share + 16 * last_round <= 1) {
      const Cost before = incumbent_.cost();
      spend(portfolio_->anneal(steps, until), "annealing");
      const double trial_share = local_.patience ? 0.08 : 0.012;
      if (incumbent_.cost() == before || budget_.share_spent() <= trial_share) return;
    }
    if (is_open() && !budget_.exhausted()) {
      spend(portfolio_->anneal(budget_.steps_left(), until), "annealing");
    }
    given_up_ = true;
  }

  void weigh_violations(std::uint64_t steps, unsigned threads) {
    constexpr std::uint64_t work_per_step = 100;
    walks_.resize(threads);
    std::atomic<std::size_t> next = 0;
    // A short turn is left to the first run alone.
    on_threads(steps < 4096 ? 1 : threads, budget_, [&] {
      const std::size_t index = next++;
      if (!walks_[index]) {
        const std::uint64_t seed = Random(request_.options.seed).next() + index;
        walks_[index].emplace(request_.model, seed, budget_).start_from(local_.start);
      }
      walks_[index]->advance(steps * work_per_step, incumbent_);
    });
    stats_.moves = stats_.moves.value_or(0) + steps;
    spend(steps, "violation search");
  }

  SolveResult finish() {
    const Cost unaided = incumbent_.cost();
    if (hinted_ && plan_.hints.in_reserve) offer_hinted();
    const Cost cost = incumbent_.cost();
    SolveResult result = incumbent_.result();
    // Another solution of that cost may come before the hinted one.
    if (cost < unaided && request_.options.lexicographic) result.status = Status::solved;
    if (portfolio_) stats_.moves = portfolio_->moves();
    result.stats = stats_;
    if (!result.solution || !(plan_.total || local_.audit)) return result;
    // Users may write evaluators, and a fault in one must not become a wrong answer.
    const auto values = result.solution->values();
    if (!satisfies(request_.model, values) || (plan_.total && plan_.total->of(values) != cost)) {
      throw Error("an evaluator disagrees with its definition; LocalOptions::audit finds where");
    }
    return result;
  }

  const Request& request_;
  const Plan& plan_;
  LocalOptions local_;
  Budget& budget_;
  Incumbent incumbent_;
  Stats stats_;

  /// The run ends after so many steps that find nothing better.
  std::uint64_t patience_ = UINT64_MAX;
  /// Nothing before the first turn.
  std::optional<std::uint64_t> improved_at_;
  Cost last_cost_ = Incumbent::none;
  bool given_up_ = false;

  // What the drivers keep from turn to turn.
  std::optional<std::vector<Value>> hinted_;
  std::uint64_t subsearches_ = 0;
  std::optional<MinConflicts> placement_;
  std::optional<Remainder> tightest_;
  std::optional<Remainder> remainder_;
  std::optional<LocalPortfolio> portfolio_;
  std::vector<std::optional<ViolationSearch>> walks_;
  std::uint64_t repair_steps_ = 0;
  std::uint64_t repairs_end_ = UINT64_MAX;
  double share_at_cooling_ = 0;
};

}  // namespace

SolveResult run_solve(const Request& request, const LocalOptions& local) {
  return Runner(request, local).run();
}

}  // namespace csp::detail
