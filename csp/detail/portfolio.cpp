#include "csp/detail/portfolio.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "csp/local/detail/tour_search.hpp"
#include "csp/local/detail/violation_search.hpp"
#include "csp/parallel/detail/threads.hpp"
#include "csp/relaxation/detail/relaxation.hpp"
#include "csp/search/detail/cores.hpp"

namespace csp::detail {
namespace {

constexpr std::uint64_t slice_nodes = 100;
constexpr double seconds_per_work = 50e-9;

/// What all members share.
struct Field {
  const Model& model;
  const Setup& learning;
  const Budget& budget;
  Incumbent& incumbent;
};

class Subsolver {
 public:
  virtual ~Subsolver() = default;
  /// Works for a moment. Returns false once it has nothing more to do.
  virtual bool advance() = 0;
  [[nodiscard]] virtual std::uint64_t work() const = 0;
  [[nodiscard]] virtual Stats stats() const = 0;
  /// The share of the time that it deserves while it achieves nothing. The first search has 1.
  [[nodiscard]] virtual double share() const = 0;
};

/// A search that neither keeps to the user's phases nor repeats the first.
Setup free_setup(Setup setup, unsigned number) {
  setup.seed += number;
  setup.obedience = Obedience::never;
  if (!std::exchange(setup.by_activity, true)) setup.restarts = true;
  return setup;
}

class LearningSubsolver final : public Subsolver {
 public:
  LearningSubsolver(const Field& field, Setup setup, double share)
      : incumbent_(field.incumbent),
        setup_(std::move(setup)),
        pursuit_(field.model, setup_, field.budget, field.incumbent),
        share_(share),
        maximise_(field.model.objective() && field.model.objective()->maximise) {}

  bool advance() override {
    const Guide* guide = pursuit_.solver().guide();
    if (share_ > 0) return pursuit_.advance(slice_nodes);
    return pursuit_.advance(slice_nodes / 10) && !guide->idle();
  }
  [[nodiscard]] std::uint64_t work() const override { return pursuit_.solver().work(); }
  [[nodiscard]] Stats stats() const override { return pursuit_.solver().stats(); }

  /// Without a share of its own, it gets one by how much of the gap its relaxation has closed.
  [[nodiscard]] double share() const override {
    const auto range = pursuit_.solver().tree().objective_range();
    if (share_ > 0 || !range) return std::max(share_, 0.04);
    const auto gain = static_cast<double>(pursuit_.solver().guide()->gain());
    if (!incumbent_.found()) return gain > 0 ? 0.4 : 0.04;
    const auto gap = static_cast<double>(incumbent_.cost() -
                                         incumbent_.cost_of(maximise_ ? range->max : range->min));
    const double closed = gain / (gain + std::max(gap, 1.0));
    return 0.03 + 3 * std::pow(closed, 6);
  }

 private:
  const Incumbent& incumbent_;
  Setup setup_;
  Pursuit pursuit_;
  double share_;
  bool maximise_;
};

/// Beside a search that must find the first solution in its own order, another can only prove that
/// there is none.
class RefutingSubsolver final : public Subsolver {
 public:
  RefutingSubsolver(const Field& field, Setup setup)
      : incumbent_(field.incumbent),
        aside_(field.model, {}),
        setup_(std::move(setup)),
        pursuit_(field.model, setup_, field.budget, aside_) {}

  bool advance() override {
    if (pursuit_.advance(slice_nodes / 10)) return true;
    if (aside_.settled() && !aside_.found()) incumbent_.close();
    return false;
  }
  [[nodiscard]] std::uint64_t work() const override { return pursuit_.solver().work(); }
  [[nodiscard]] Stats stats() const override { return pursuit_.solver().stats(); }
  [[nodiscard]] double share() const override { return 0.04; }

 private:
  Incumbent& incumbent_;
  Incumbent aside_;
  Setup setup_;
  Pursuit pursuit_;
};

class CoreSubsolver final : public Subsolver {
 public:
  CoreSubsolver(const Field& field, CoreSearch::Sum sum)
      : incumbent_(field.incumbent),
        search_(field.model, free_setup(field.learning, 1), std::move(sum), field.budget,
                field.incumbent),
        marked_bound_(search_.bound()) {}

  bool advance() override {
    const bool goes_on = search_.advance(slice_nodes);
    if (work() > marked_work_ * 3 / 2 && incumbent_.found()) {
      pace_ = static_cast<double>(search_.bound() - marked_bound_) /
              static_cast<double>(std::max<Wide>(incumbent_.cost() - marked_bound_, 1));
      marked_work_ = work();
      marked_bound_ = search_.bound();
    }
    return goes_on;
  }
  [[nodiscard]] std::uint64_t work() const override { return search_.work(); }
  [[nodiscard]] Stats stats() const override { return search_.stats(); }
  /// Its own bound may lie below the shared one for long, and yet be gaining on it.
  [[nodiscard]] double share() const override { return 0.15 + std::min(20 * pace_, 2.0); }

 private:
  const Incumbent& incumbent_;
  CoreSearch search_;
  std::uint64_t marked_work_ = 0;
  Wide marked_bound_;
  /// The part of its gap that the last third of its work closed.
  double pace_ = 0;
};

/// Asks whether a cost near the bound is possible. Such a tight question narrows the domains, and
/// so the rows of a relaxation that is made for it alone.
class ShavingSubsolver final : public Subsolver {
 public:
  ShavingSubsolver(const Field& field, bool relaxes)
      : field_(field), setup_(free_setup(field.learning, 1)) {
    if (relaxes) setup_.make_guide = linear_relaxation;
  }

  bool advance() override {
    Incumbent& incumbent = field_.incumbent;
    if (!incumbent.found()) return true;
    if (!solver_ || target_ < incumbent.bound() || target_ >= incumbent.cost()) ask();
    const auto outcome = solver_->next(slice_nodes / 10);
    if (outcome == Solver::Outcome::exhausted) {
      incumbent.raise_bound(target_ + 1);
    } else if (outcome == Solver::Outcome::solution) {
      offer_solution(field_.model, solver_->store(), incumbent);
    } else if (target_ > incumbent.bound() && solver_->stats().failures > 50U) {
      too_hard_ = target_;
      ask();
    }
    return outcome != Solver::Outcome::stopped;
  }
  [[nodiscard]] std::uint64_t work() const override {
    return past_work_ + (solver_ ? solver_->work() : 0);
  }
  [[nodiscard]] Stats stats() const override {
    return solver_ ? solver_->stats() += past_stats_ : past_stats_;
  }
  [[nodiscard]] double share() const override { return field_.incumbent.found() ? 0.1 : 0; }

 private:
  /// Halves the stretch from the bound to the least cost that has been too hard to decide.
  void ask() {
    past_stats_ = stats();
    past_work_ = work() + 10 * field_.model.constraints().size();
    const Cost bound = field_.incumbent.bound();
    target_ =
        bound + std::max<Cost>(std::min(too_hard_, field_.incumbent.cost()) - 1 - bound, 0) / 2;
    solver_.reset();
    setup_.premises = {costs_at_most(field_.model, field_.incumbent, target_)};
    solver_.emplace(field_.model, setup_, field_.budget);
    solver_->begin();
  }

  Field field_;
  Setup setup_;
  std::optional<Solver> solver_;
  Cost target_ = 0;
  Cost too_hard_ = Incumbent::none;
  std::uint64_t past_work_ = 0;
  Stats past_stats_;
};

class ViolationSubsolver final : public Subsolver {
 public:
  explicit ViolationSubsolver(const Field& field)
      : incumbent_(field.incumbent), search_(field.model, field.learning.seed, field.budget) {}

  bool advance() override {
    constexpr std::uint64_t slice = 20'000;
    moves_ += search_.advance(5 * slice, incumbent_);
    work_ += slice;
    return search_.promising();
  }
  [[nodiscard]] std::uint64_t work() const override { return work_; }
  [[nodiscard]] Stats stats() const override { return {.moves = moves_}; }
  [[nodiscard]] double share() const override { return incumbent_.found() ? 0.04 : 0.15; }

 private:
  Incumbent& incumbent_;
  ViolationSearch search_;
  std::uint64_t moves_ = 0;
  std::uint64_t work_ = 0;
};

/// The tours are proposals. A search completes each to a solution, if the whole model allows it.
class TourSubsolver final : public Subsolver {
 public:
  explicit TourSubsolver(const Field& field)
      : field_(field),
        setup_(free_setup(field.learning, 1)),
        solver_(field.model, setup_, field.budget) {
    solver_.begin();
    if (solver_.next(0) != Solver::Outcome::paused) return;
    auto arcs = Arcs::of(field.model, solver_.store(), field.budget);
    if (arcs) tours_.emplace(std::move(*arcs), setup_.seed);
  }

  bool advance() override {
    constexpr std::uint64_t slice = 200'000;
    if (!tours_) return false;
    work_ += slice;
    if (!tours_->advance(5 * slice)) return true;
    solver_.assume(tours_->best());
    const bool completed =
        solver_.next(2 * field_.model.variable_count() + slice_nodes) == Solver::Outcome::solution;
    if (completed) offer_solution(field_.model, solver_.store(), field_.incumbent);
    refusals_ = completed ? 0 : refusals_ + 1;
    return refusals_ < 5;
  }
  [[nodiscard]] std::uint64_t work() const override { return work_ + solver_.work(); }
  [[nodiscard]] Stats stats() const override {
    return solver_.stats() += Stats{.moves = tours_ ? tours_->moves() : 0};
  }
  [[nodiscard]] double share() const override { return refusals_ == 0 ? 0.2 : 0.04; }

 private:
  Field field_;
  Setup setup_;
  Solver solver_;
  std::optional<TourSearch> tours_;
  int refusals_ = 0;
  std::uint64_t work_ = 0;
};

class Portfolio {
 public:
  Portfolio(const Field& field, std::span<const Turn> turns, bool by_clock)
      : field_(field), by_clock_(by_clock) {
    for (const Turn& turn : turns) {
      relaxes_ = relaxes_ || turn.driver == Driver::relaxed;
      const unsigned copies = turn.driver == Driver::learning ? turn.threads : 1;
      for (unsigned copy = 0; copy < copies; ++copy) members_.push_back({turn.driver, copy});
    }
  }

  void serve() {
    for (Member* member = take(nullptr); member != nullptr; member = take(member)) {
      const Cost cost = field_.incumbent.cost();
      const Cost bound = field_.incumbent.bound();
      const double start = by_clock_ ? field_.budget.seconds() : 0;
      const std::uint64_t work = member->subsolver ? member->subsolver->work() : 0;
      advance(*member);
      if (member->retired) continue;
      const double seconds =
          by_clock_
              ? field_.budget.seconds() - start
              : static_cast<double>(member->subsolver->work() - work + 100) * seconds_per_work;
      account(*member, seconds, cost, bound);
    }
  }

  /// Call it when no thread is serving.
  [[nodiscard]] Stats stats() const {
    Stats total;
    for (const Member& member : members_) {
      if (member.subsolver) total += member.subsolver->stats();
    }
    return total;
  }

 private:
  /// An easy model is settled before the others have been set up.
  static constexpr double head_start = 0.05;

  struct Member {
    Driver driver;
    unsigned copy;
    std::unique_ptr<Subsolver> subsolver;
    /// Its time, and the part of that which its merit did not pay for.
    double seconds = 0;
    double charged = 0;
    /// From 0 to 1: how much it has achieved lately.
    double merit = 0;
    bool busy = false;
    bool retired = false;
  };

  [[nodiscard]] std::unique_ptr<Subsolver> make(const Member& member) const {
    Setup setup = field_.learning;
    if (member.driver == Driver::violation_search)
      return std::make_unique<ViolationSubsolver>(field_);
    if (member.driver == Driver::tours) return std::make_unique<TourSubsolver>(field_);
    if (member.driver == Driver::bounding) {
      auto sum = CoreSearch::sum_of(field_.model);
      if (sum) return std::make_unique<CoreSubsolver>(field_, std::move(*sum));
      return std::make_unique<ShavingSubsolver>(field_, relaxes_);
    }
    if (member.driver == Driver::relaxed || member.driver == Driver::refuting) {
      setup.make_guide = linear_relaxation;
      if (member.driver == Driver::refuting)
        return std::make_unique<RefutingSubsolver>(field_, free_setup(setup, 0));
      return std::make_unique<LearningSubsolver>(field_, free_setup(setup, 0), 0);
    }
    if (member.copy == 0) return std::make_unique<LearningSubsolver>(field_, setup, 1);
    if (!setup.by_activity && member.copy == 1)
      return std::make_unique<LearningSubsolver>(field_, free_setup(setup, 0), 1);
    // Every other copy spends its time on neighbourhoods.
    setup = free_setup(setup, member.copy);
    setup.favours_neighbourhoods = member.copy % 2 == 1;
    for (Phase& phase : std::span(setup.phases).subspan(setup.own_phases))
      Random(setup.seed).shuffle(phase.terms);
    return std::make_unique<LearningSubsolver>(field_, setup, 0.3);
  }

  void advance(Member& member) {
    try {
      if (!member.subsolver) member.subsolver = make(member);
      member.retired = !member.subsolver->advance();
    } catch (const TooManyRecords&) {
      member.retired = true;
    }
  }

  /// A gain counts by the part of the gap that it closes. On several threads, another's may be
  /// taken for its own.
  void account(Member& member, double seconds, Cost cost, Cost bound) const {
    const double share = member.subsolver->share();
    member.seconds += seconds;
    member.charged += share > 0 ? seconds * share / (share + member.merit) : 0;
    member.merit *= std::exp(-seconds / (0.1 + member.seconds / 4));
    const Cost now = field_.incumbent.cost();
    if (now == Incumbent::none) return;
    const double gap = static_cast<double>(now) - static_cast<double>(bound) + 1;
    if (now < cost)
      member.merit += 0.2 + (static_cast<double>(cost) - static_cast<double>(now)) / gap;
    member.merit +=
        8 * (static_cast<double>(field_.incumbent.bound()) - static_cast<double>(bound)) / gap;
    member.merit = std::clamp(member.merit, 0.0, 1.0);
  }

  /// Puts one member back, and takes the next. The run ends with the first.
  Member* take(Member* last) {
    const std::scoped_lock lock(mutex_);
    if (last != nullptr) last->busy = false;
    over_ = over_ || (last == members_.data() && last->retired) || field_.incumbent.settled() ||
            field_.budget.stopped();
    Member* next = nullptr;
    double least = HUGE_VAL;
    for (Member& member : members_) {
      if (over_ || member.busy || member.retired) continue;
      const double share = member.subsolver ? member.subsolver->share() : 1;
      const double due = (&member == members_.data() ? 0 : head_start) +
                         (share > 0 ? member.charged / share : 1e9);
      if (due >= least) continue;
      least = due;
      next = &member;
    }
    if (next != nullptr) next->busy = true;
    return next;
  }

  Field field_;
  bool by_clock_;
  bool relaxes_ = false;
  std::vector<Member> members_;
  std::mutex mutex_;
  bool over_ = false;
};

}  // namespace

Stats run_portfolio(const Model& model, const Setup& learning, std::span<const Turn> turns,
                    bool by_clock, const Run& run, Incumbent& incumbent) {
  Portfolio portfolio({model, learning, run.budget, incumbent}, turns, by_clock);
  on_threads(run.threads, run.budget, [&] { portfolio.serve(); });
  return portfolio.stats();
}

}  // namespace csp::detail
