#include "csp/local/detail/violation_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "csp/core/detail/library_call.hpp"
#include "csp/local/detail/landscape.hpp"
#include "csp/local/detail/violation_jumps.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp::detail {

class ViolationSearch::Walk {
 public:
  Walk(const Model& model, violation::Network network, std::uint64_t seed, const Budget& budget)
      : model_(model),
        budget_(budget),
        random_(seed),
        state_(std::move(network)),
        finder_(state_, random_),
        units_(violation::typical_changes(net())),
        size_(net().size()),
        start_(model.variable_count()) {
    for (double& unit : units_) unit = 1 / unit;
    start_from(model.hints());
  }

  void start_from(std::span<const Choice> start) {
    for (const auto [var, value] : start) {
      if (model_.domains()[var.index()].contains(value)) start_[var.index()] = value;
    }
  }

  std::uint64_t advance(std::uint64_t work, Incumbent& incumbent) {
    const std::uint64_t before = moves_;
    // What the last turn overdrew is taken from this one.
    deadline_ = std::min(deadline_, state_.work()) + std::min(work, Schedule::unlimited);
    if (runs_ == 0) begin(incumbent);
    while (!finished_ && state_.work() < deadline_ && !budget_.stopped() && !incumbent.settled()) {
      if (incumbent.cost() < cost_) {
        follow(incumbent);
      } else if (state_.violated().empty()) {
        keep_solution(incumbent);
      } else if (state_.work() - gained_at_ > patience_) {
        restart(incumbent);
      } else {
        step();
      }
      if (state_.work() - offered_at_ > 64 * size_) offer(incumbent);
    }
    offer(incumbent);
    return moves_ - before;
  }

  [[nodiscard]] bool promising() const {
    const std::uint64_t trial = 10'000'000 + 200 * size_;
    return !finished_ && state_.work() - solved_at_ < trial + 4 * solved_at_;
  }

 private:
  using Jump = violation::Jump;

  /// How one run searches. No style suits all models, so a run that gains nothing draws another.
  struct Style {
    /// The most jumps in a compound move.
    int length = 8;
    /// By this factor each gain in weight exceeds the last, so that old ones fade.
    double growth = 1.001;
    /// How fast the objective gains weight, against the constraints.
    double ambition = 1;
    /// Whether the objective gets a step only once all constraints hold.
    bool mends_first = true;
  };

  /// The jumps that are tried for one row.
  static constexpr std::uint32_t samples = 24;

  [[nodiscard]] const violation::Network& net() const { return state_.network(); }
  [[nodiscard]] std::uint32_t objective_row() const {
    return model_.objective() ? static_cast<std::uint32_t>(units_.size() - 1) : violation::nobody;
  }

  // Runs.

  void begin(Incumbent& incumbent) {
    ++runs_;
    const auto& domains = net().domains;
    finished_ = std::ranges::any_of(domains, [](Interval d) { return d.size() == 0; });
    if (finished_) return incumbent.close();
    state_.load(start_);
    reset_weights();
    if (std::ranges::any_of(domains, [](Interval d) { return d.size() > 1; })) return;
    // There is only this assignment.
    keep_solution(incumbent);
    incumbent.close();
  }

  void reset_weights() {
    for (std::uint32_t row = 0; row < units_.size(); ++row) state_.weight(row) = units_[row];
    gain_ = 1;
    started_at_ = gained_at_ = state_.work();
    fewest_violated_ = SIZE_MAX;
    // The lowest set bit gives runs of all lengths the same share of the work.
    patience_ = 200 * (size_ + 100) * (runs_ & -runs_);
  }

  void draw_style() {
    const auto any = [&](auto... options) {
      return std::array{options...}[random_.below(sizeof...(options))];
    };
    style_ = {any(1, 4, 8, 8), any(1.0, 1.001, 1.01), any(0.1, 1.0, 4.0), any(false, true)};
  }

  void restart(Incumbent& incumbent) {
    ++runs_;
    offer(incumbent);
    if (solved_at_ <= started_at_) draw_style();
    if (incumbent.found()) {
      follow(incumbent);
    } else if (runs_ % 2 == 1) {
      std::vector<Value> values = start_;
      for (std::size_t var = 0; var < values.size(); ++var) {
        const Interval domain = net().domains[var];
        if (random_.below(4) > 0) continue;
        values[var] = domain.min + static_cast<Value>(random_.below(domain.size()));
      }
      state_.load(values);
    }
    reset_weights();
  }

  // Solutions.

  void follow(const Incumbent& incumbent) {
    const Cost cost = incumbent.best(best_);
    unoffered_ = false;
    state_.load(best_);
    demand_less_than(cost, incumbent);
  }

  void demand_less_than(Cost cost, const Incumbent& incumbent) {
    cost_ = cost;
    gained_at_ = state_.work();
    const auto& objective = model_.objective();
    if (!objective) {
      finished_ = true;
      return;
    }
    const Interval domain = net().domains[objective->term.var().index()];
    const Value reached = incumbent.objective_of(cost) - objective->term.offset();
    finished_ = reached == (objective->maximise ? domain.max : domain.min);
    state_.set_constant(objective_row(), 1 + (objective->maximise ? reached : -reached));
  }

  void keep_solution(Incumbent& incumbent) {
    const auto values = state_.values().first(model_.variable_count());
    best_.assign(values.begin(), values.end());
    state_.charge(1 + values.size() / 16);
    unoffered_ = true;
    solved_at_ = state_.work();
    const auto& objective = model_.objective();
    const Term term = objective ? objective->term : Term();
    demand_less_than(objective ? incumbent.cost_of(best_[term.var().index()] + term.offset()) : 0,
                     incumbent);
    if (finished_ || !incumbent.found()) offer(incumbent);
  }

  /// The check takes as long as many moves, so not every solution of a descent is offered.
  void offer(Incumbent& incumbent) {
    if (!std::exchange(unoffered_, false)) return;
    state_.charge(2 * size_);
    offered_at_ = state_.work();
    if (satisfies(model_, best_)) {
      incumbent.offer(std::span<const Value>(best_), cost_);
    } else {
      // Some constraint is not what its call says, so the rows are no guide.
      finished_ = true;
    }
  }

  // Moves.

  struct Scored {
    Jump jump{violation::nobody, 0};
    double delta = HUGE_VAL;
  };

  Scored best_of(std::span<const Jump> jumps) {
    Scored best;
    std::uint64_t ties = 0;
    const auto mark = state_.mark();
    for (const Jump& jump : jumps) {
      const double delta = state_.apply(jump);
      state_.undo(mark);
      if (delta < best.delta) ties = 0;
      if (delta <= best.delta && random_.below(++ties) == 0) best = {jump, delta};
    }
    return best;
  }

  /// Tries to mend one violated row. If nothing helps, the row gains weight.
  void step() {
    const auto violated = state_.violated();
    if (cost_ == Incumbent::none && violated.size() < fewest_violated_) {
      fewest_violated_ = violated.size();
      gained_at_ = state_.work();
    }
    std::size_t position = random_.below(violated.size());
    if (style_.mends_first && violated[position] == objective_row()) {
      position = (position + 1) % violated.size();
    }
    const std::uint32_t row = violated[position];
    const auto jumps = finder_.for_row(row, samples);
    const Scored best = best_of(jumps);
    // Below this, a change may be rounding.
    const double noise = 1e-9 * state_.weight(row);
    state_.charge(4);
    if (best.delta < -noise) return make(best.jump);
    if (!jumps.empty() && style_.length > 1) {
      const Jump first = random_.below(2) == 0 ? best.jump : jumps[random_.below(jumps.size())];
      if (try_compound(first, noise)) return;
    }
    if (best.delta <= noise) make(best.jump);
    add_weight(row);
  }

  void make(Jump jump) {
    state_.apply(jump);
    state_.commit();
    ++moves_;
  }

  /// Makes a jump, mends a row that it breaks, and so on, until all together are a gain.
  bool try_compound(Jump jump, double noise) {
    double delta = 0;
    for (int length = 1; jump.var != violation::nobody; ++length) {
      finder_.freeze(jump.var);
      delta += state_.apply(jump);
      if (delta < -noise || length == style_.length) break;
      const std::uint32_t row = most_worsened();
      if (row == violation::nobody) break;
      jump = best_of(finder_.for_row(row, samples)).jump;
    }
    finder_.thaw();
    if (delta >= -noise) {
      state_.undo({});
      return false;
    }
    state_.commit();
    ++moves_;
    return true;
  }

  std::uint32_t most_worsened() {
    std::uint32_t worst = violation::nobody;
    double most = 0;
    for (const auto& [total, before, row] : state_.touched()) {
      const double loss = state_.weight(row) * (state_.violation(row) - before);
      if (loss <= most || row == objective_row()) continue;
      worst = row;
      most = loss;
    }
    state_.charge(state_.touched().size() / 4);
    return worst;
  }

  void add_weight(std::uint32_t row) {
    state_.weight(row) += gain_ * units_[row] * (row == objective_row() ? style_.ambition : 1);
    gain_ *= style_.growth;
    if (gain_ < 1e30) return;
    for (std::uint32_t i = 0; i < units_.size(); ++i) {
      state_.weight(i) = std::max(state_.weight(i) / gain_, 1e-3 * units_[i]);
    }
    state_.charge(units_.size() / 4);
    gain_ = 1;
  }

  const Model& model_;
  const Budget& budget_;
  Random random_;
  violation::State state_;
  violation::JumpFinder finder_;
  /// The weight that each row starts with, and by which it gains.
  std::vector<double> units_;
  std::uint64_t size_;
  std::vector<Value> start_;

  std::uint64_t runs_ = 0;
  Style style_;
  double gain_ = 1;
  std::size_t fewest_violated_ = SIZE_MAX;
  /// A run ends after so much work without a gain.
  std::uint64_t patience_ = 0;

  /// The solution to beat.
  std::vector<Value> best_;
  Cost cost_ = Incumbent::none;
  bool unoffered_ = false;
  bool finished_ = false;
  std::uint64_t moves_ = 0;

  // Readings of the work.
  std::uint64_t deadline_ = 0;
  std::uint64_t started_at_ = 0;
  std::uint64_t gained_at_ = 0;
  std::uint64_t solved_at_ = 0;
  std::uint64_t offered_at_ = 0;
};

ViolationSearch::ViolationSearch(const Model& model, std::uint64_t seed, const Budget& budget) {
  if (!model.costs().empty()) return;
  auto network = violation::Network::lower(model, budget);
  if (network) walk_ = std::make_unique<Walk>(model, std::move(*network), seed, budget);
}

ViolationSearch::ViolationSearch(ViolationSearch&&) noexcept = default;
ViolationSearch& ViolationSearch::operator=(ViolationSearch&&) noexcept = default;
ViolationSearch::~ViolationSearch() = default;

bool ViolationSearch::suits(const Model& model) {
  if (model.grid() || has_empty_domain(model)) return false;
  std::vector<Value> values;
  for (const Interval domain : model.domains()) values.push_back(domain.min);
  bool graded = false;
  for (const ConstraintPtr& constraint : model.constraints()) {
    if (has_parts(*constraint)) continue;
    // Only the other drivers can use it.
    if (constraint->evaluator(values)) return false;
    graded = graded || !LibraryCall(*constraint).name().empty();
  }
  return graded;
}

void ViolationSearch::start_from(std::span<const Choice> start) {
  if (walk_) walk_->start_from(start);
}

std::uint64_t ViolationSearch::advance(std::uint64_t work, Incumbent& incumbent) {
  return walk_ ? walk_->advance(work, incumbent) : 0;
}

bool ViolationSearch::promising() const { return walk_ && walk_->promising(); }

}  // namespace csp::detail
