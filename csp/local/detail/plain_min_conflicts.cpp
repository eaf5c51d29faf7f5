#include "csp/local/detail/plain_min_conflicts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "csp/base/random.hpp"
#include "csp/search/detail/pairs.hpp"
#include "csp/search/detail/search.hpp"

namespace csp::detail {
namespace {

class PlainRepairer {
 public:
  /// The store has the values that each variable may take.
  PlainRepairer(const Model& model, const Setup& setup, const Store& store)
      : pairs_(model, true),
        vars_(model.variables()),
        store_(store),
        observer_(setup.observer),
        random_(setup.seed) {
    constexpr std::uint64_t widest = 1 << 20;
    if (std::ranges::any_of(vars_, [&](Var var) { return store.size(var) > widest; }))
      throw Error(fmt::format("min-conflicts takes at most {} values a variable", widest));
  }

  /// Whether it found a solution. A start that leads nowhere for long gives way to another.
  bool run(const Budget& budget) {
    while (true) {
      values_.clear();
      broken_with_.assign(vars_.size(), 0);
      broken_ = 0;
      for (std::size_t step = 0; step < 50 * vars_.size() + 1; ++step) {
        const bool whole = values_.size() == vars_.size();
        if (whole && broken_ == 0) return true;
        if (budget.stopped() || moves_ >= budget.steps_left()) return false;
        move(whole ? conflicted_variable() : vars_[values_.size()]);
      }
      if (broken_ == 0) return true;
      if (observer_ != nullptr) observer_->start_over(std::nullopt);
    }
  }

  [[nodiscard]] std::vector<Step> assignment() const {
    std::vector<Step> steps;
    steps.reserve(vars_.size());
    for (const Var var : vars_) steps.push_back({var == values_[var.index()]});
    return steps;
  }

  [[nodiscard]] Stats stats() const { return {.checks = checks_, .moves = moves_}; }

 private:
  [[nodiscard]] bool has_value(Var var) const { return var.index() < values_.size(); }

  /// Gives `visit` the variables of each constraint that the variable breaks as it stands. Returns
  /// the checks that this took.
  template <typename Visit>
  std::uint64_t for_each_broken(Var var, const Visit& visit) const {
    std::uint64_t checks = 0;
    for (const Pairs::Arc& arc : pairs_.arcs(var)) {
      if (!has_value(arc.other)) break;
      ++checks;
      if (!pairs_.allows(arc, values_[var.index()], values_[arc.other.index()]))
        visit(std::array{var, arc.other});
    }
    for (const std::uint32_t index : pairs_.rules_of(var)) {
      Tuple& rule = pairs_.rule(index);
      const auto& scope = rule.variables();
      if (scope.size() == 1 || !std::ranges::all_of(scope, [&](Var v) { return has_value(v); }))
        continue;
      for (std::size_t i = 0; i < scope.size(); ++i) rule[i] = values_[scope[i].index()];
      ++checks;
      if (!rule.holds()) visit(scope);
    }
    return checks;
  }

  Var conflicted_variable() {
    conflicted_.clear();
    std::ranges::copy_if(vars_, std::back_inserter(conflicted_),
                         [&](Var var) { return broken_with_[var.index()] > 0; });
    return conflicted_[random_.below(conflicted_.size())];
  }

  void account(Var var, std::int64_t sign) {
    clashes_.clear();
    for_each_broken(var, [&](std::span<const Var> scope) {
      broken_ += sign;
      for (const Var member : scope) {
        broken_with_[member.index()] += sign;
        if (member != var) clashes_.push_back(member == values_[member.index()]);
      }
    });
  }

  /// To a value that breaks the fewest constraints, at random among equals.
  void move(Var var) {
    has_value(var) ? account(var, -1) : values_.push_back(0);
    Value best = 0;
    std::uint64_t fewest = UINT64_MAX;
    std::uint64_t ties = 0;
    for (Value v = store_.min(var); v <= store_.max(var); v = store_.next(var, v)) {
      values_[var.index()] = v;
      std::uint64_t count = 0;
      checks_ += for_each_broken(var, [&](std::span<const Var> /*scope*/) { ++count; });
      if (count < fewest) ties = 0;
      fewest = std::min(fewest, count);
      if (count == fewest && random_.below(++ties) == 0) best = v;
    }
    values_[var.index()] = best;
    account(var, +1);
    ++moves_;
    if (observer_ == nullptr) return;
    observer_->checked(checks_);
    observer_->reassign(var == best, clashes_, static_cast<std::uint64_t>(broken_));
  }

  Pairs pairs_;
  std::vector<Var> vars_;
  const Store& store_;
  Observer* observer_;
  Random random_;
  /// Of the first variables, until all have one.
  std::vector<Value> values_;
  /// The broken constraints of each variable, and in all.
  std::vector<std::int64_t> broken_with_;
  std::int64_t broken_ = 0;
  std::vector<Var> conflicted_;
  std::vector<Atom> clashes_;
  std::uint64_t checks_ = 0;
  std::uint64_t moves_ = 0;
};

}  // namespace

Stats repair_plainly(const Model& model, const Setup& setup, const Budget& budget,
                     Incumbent& incumbent) {
  // The search only applies what is said of single variables, and checks the result.
  Solver solver(model, setup, budget);
  if (!solver.tree().root_alive()) {
    if (budget.stopped()) return {};
    if (setup.observer != nullptr) setup.observer->exhausted();
    incumbent.close(solver.conflict());
    return {};
  }
  PlainRepairer repairer(model, setup, solver.store());
  const auto vars = model.variables();
  if (repairer.run(budget) && solver.begin(vars, repairer.assignment())) {
    if (setup.observer != nullptr) setup.observer->solution(solver.store());
    offer_solution(model, solver.store(), incumbent);
  }
  return repairer.stats();
}

}  // namespace csp::detail
