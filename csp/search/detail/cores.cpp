#include "csp/search/detail/cores.hpp"

#include <algorithm>
#include <map>

#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/linear.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/core/detail/library_call.hpp"

namespace csp::detail {
namespace {

/// Weights and domains stay within this, so that no sum of them overflows.
constexpr Value largest_penalty = Value{1} << 40;

/// The equations of a model, by their variables.
class Equations {
 public:
  explicit Equations(const Model& model) {
    for (const auto& constraint : model.constraints()) {
      const LibraryCall call(*constraint);
      if (!call.is("sum_equal")) continue;
      const Equation& equation = equations_.emplace_back(Equation{call.multiples(), call.bound()});
      for (const auto& [factor, var] : equation.multiples)
        having_.emplace(var.index(), equations_.size() - 1);
    }
  }

  /// Adds the terms of `weight * var` to the sum. A variable that only one other equation has, with
  /// a factor of 1 or -1, is replaced by what that says of it. Returns false if a weight is too
  /// large.
  bool expand(Var var, Wide weight, int depth) {
    if (weight < -largest_penalty || weight > largest_penalty) return false;
    std::vector<std::size_t> unused;
    for (auto [at, end] = having_.equal_range(var.index()); at != end; ++at) {
      if (!equations_[at->second].used) unused.push_back(at->second);
    }
    const bool defined = depth < 3 && (unused.size() == 1 || (depth == 0 && !unused.empty()));
    if (!defined || !substitute(equations_[unused[0]], var, weight, depth)) {
      sum.try_emplace(var.index(), var, 0).first->second.second += weight;
    }
    return fits;
  }

  std::map<std::uint32_t, std::pair<Var, Wide>> sum;
  Wide constant = 0;
  bool fits = true;

 private:
  struct Equation {
    std::vector<std::pair<Value, Var>> multiples;
    Value bound;
    bool used = false;
  };

  bool substitute(Equation& equation, Var var, Wide weight, int depth) {
    const auto& multiples = equation.multiples;
    const Value sign =
        std::ranges::find_if(multiples, [&](const auto& m) { return m.second == var; })->first;
    if (std::abs(sign) != 1) return false;
    // Below the top, only a plain total is worth taking apart.
    const auto is_opposed = [&](const auto& multiple) { return multiple.first * sign < 0; };
    if (depth > 0 && std::ranges::count_if(multiples, is_opposed) + 1 != std::ssize(multiples))
      return false;
    equation.used = true;
    constant += weight * sign * equation.bound;
    for (const auto& [factor, other] : multiples) {
      if (other != var && fits) fits = expand(other, -weight * sign * factor, depth + 1);
    }
    return true;
  }

  std::vector<Equation> equations_;
  std::multimap<std::uint32_t, std::size_t> having_;
};

}  // namespace

std::optional<CoreSearch::Sum> CoreSearch::sum_of(const Model& model) {
  const auto& objective = model.objective();
  if (!objective) return std::nullopt;
  const Value sign = objective->maximise ? -1 : 1;
  Equations equations(model);
  if (!equations.expand(objective->term.var(), sign, 0)) return std::nullopt;
  Sum sum{.least = equations.constant + sign * objective->term.offset()};
  for (const auto& [index, term] : equations.sum) {
    const auto [var, weight] = term;
    const Interval domain = model.domains()[index];
    if (std::max<Wide>({-domain.min, domain.max, weight, -weight}) > largest_penalty)
      return std::nullopt;
    const Value least = weight > 0 ? domain.min : domain.max;
    sum.least += weight * least;
    if (weight != 0 && domain.size() > 1)
      sum.penalties.push_back({var, static_cast<Value>(weight), least});
  }
  return sum.penalties.size() > 2 ? std::optional(std::move(sum)) : std::nullopt;
}

CoreSearch::CoreSearch(const Model& model, Setup setup, Sum sum, const Budget& budget,
                       Incumbent& incumbent)
    : original_(model),
      model_(model),
      setup_(std::move(setup)),
      budget_(budget),
      incumbent_(incumbent),
      penalties_(std::move(sum.penalties)),
      bound_(sum.least) {
  for (const Penalty& penalty : penalties_) stratum_ = std::max(stratum_, std::abs(penalty.weight));
  rebuild();
}

Atom CoreSearch::at_least_cost(const Penalty& penalty) {
  return penalty.weight > 0 ? at_or_below(penalty.var, penalty.least)
                            : at_or_above(penalty.var, penalty.least);
}

void CoreSearch::raise(Wide cost) {
  bound_ += cost;
  incumbent_.raise_bound(saturate(bound_));
}

/// A solver takes no new variables, so cores are gathered until the other terms can all be at their
/// least, and then get their variables together.
void CoreSearch::rebuild() {
  past_stats_ = stats();
  past_work_ = work() + 10 * model_.constraints().size();
  solver_.reset();
  for (const Atom& floor : std::exchange(floors_, {})) model_.add(floor);
  for (const auto& [core, weight] : std::exchange(cores_, {})) {
    Linear steps;
    for (const Penalty& term : core)
      steps += (Linear(term.var) - term.least) * (term.weight > 0 ? 1 : -1);
    const Var total = value_of(model_, steps);
    model_.add(total >= 1);
    penalties_.push_back({total, weight, 1});
    setup_.phases.push_back({{total}});
  }
  solver_.emplace(model_, setup_, budget_);
  solver_->begin();
  to_beat_ = Incumbent::none;
  assume_cheapest();
}

void CoreSearch::assume_cheapest() {
  std::erase_if(penalties_, [](const Penalty& penalty) { return penalty.weight == 0; });
  std::vector<Atom> assumptions;
  for (Penalty& penalty : penalties_) {
    // What holds at the root needs no core.
    const Interval root = solver_->store().root(penalty.var);
    const Value steps = penalty.weight > 0 ? root.min - penalty.least : penalty.least - root.max;
    if (steps > 0) {
      penalty.least = penalty.weight > 0 ? root.min : root.max;
      raise(Wide{steps} * std::abs(penalty.weight));
    }
    if (std::abs(penalty.weight) >= stratum_) assumptions.push_back(at_least_cost(penalty));
  }
  solver_->assume(std::move(assumptions));
  const std::uint64_t failures = stats().failures.value_or(0);
  patience_ = cores_.empty() && stratum_ == 0 ? UINT64_MAX : failures + failures / 8 + 500;
}

bool CoreSearch::advance(std::uint64_t nodes) {
  if (incumbent_.cost() < to_beat_) {
    std::vector<Value> best;
    to_beat_ = incumbent_.best(best);
    for (const Interval domain : model_.domains().subspan(best.size())) best.push_back(domain.min);
    solver_->demand(costs_at_most(original_, incumbent_, to_beat_ - 1), best);
  }
  const auto outcome = solver_->next(nodes);
  if (outcome == Solver::Outcome::exhausted) {
    const auto core = shrunk(solver_->conflict());
    if (core.empty()) {
      incumbent_.close();
      return false;
    }
    relax(core);
    assume_cheapest();
  } else if (outcome == Solver::Outcome::solution) {
    offer_solution(original_, solver_->store(), incumbent_);
    assume_more();
  } else if (stats().failures > patience_) {
    // Under a tight demand, the solution that would end this round may not exist.
    assume_more();
  }
  return outcome != Solver::Outcome::stopped;
}

/// Takes in the cores that wait, or else the next lighter terms.
void CoreSearch::assume_more() {
  if (!cores_.empty()) return rebuild();
  Value next = 0;
  for (const Penalty& penalty : penalties_) {
    if (std::abs(penalty.weight) < stratum_) next = std::max(next, std::abs(penalty.weight));
  }
  stratum_ = std::min(next, stratum_ * 2 / 3);
  assume_cheapest();
}

/// Leaves each atom out in turn, as far as short searches can show that it is not needed.
std::vector<Atom> CoreSearch::shrunk(std::vector<Atom> core) {
  const auto end = solver_->work() + 300'000;
  for (std::ptrdiff_t needed = 0;
       needed < std::ssize(core) && core.size() > 1 && solver_->work() < end;) {
    auto others = core;
    others.erase(others.begin() + needed);
    solver_->assume(std::move(others));
    const auto outcome = solver_->next(core.size() + 30);
    if (outcome == Solver::Outcome::stopped) break;
    if (outcome == Solver::Outcome::solution)
      offer_solution(original_, solver_->store(), incumbent_);
    if (outcome == Solver::Outcome::exhausted) {
      core = solver_->conflict();
    } else {
      ++needed;
    }
  }
  return core;
}

void CoreSearch::relax(const std::vector<Atom>& core) {
  std::vector<std::uint32_t> blamed;
  blamed.reserve(core.size());
  for (const Atom& atom : core) blamed.push_back(atom.var.index());
  std::ranges::sort(blamed);
  std::vector<Penalty*> members;
  Value weight = INT64_MAX;
  for (Penalty& penalty : penalties_) {
    if (!std::ranges::binary_search(blamed, penalty.var.index())) continue;
    members.push_back(&penalty);
    weight = std::min(weight, std::abs(penalty.weight));
  }
  raise(weight);
  if (members.size() == 1) {
    Penalty& only = *members.front();
    floors_.push_back(!at_least_cost(only));
    only.least += only.weight > 0 ? 1 : -1;
    return;
  }
  auto& terms = cores_.emplace_back(std::vector<Penalty>(), weight).first;
  for (Penalty* penalty : members) {
    terms.push_back(*penalty);
    penalty->weight -= penalty->weight > 0 ? weight : -weight;
  }
}

}  // namespace csp::detail
