// Probing propagates an atom, and then its negation. If one fails the other holds, and so does
// whatever follows from both.

#include <algorithm>

#include "csp/base/detail/intervals.hpp"
#include "csp/base/detail/lists.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/core/detail/space.hpp"
#include "csp/detail/presolve.hpp"
#include "csp/model/detail/access.hpp"

namespace csp::detail {
namespace {

/// Sparse domains come first, so that no propagator walks through their gaps.
Propagators propagators_to_probe(const Model& model) {
  Propagators all;
  for (const bool sparse : {true, false}) {
    for (const auto& constraint : model.constraints()) {
      if (is_wide_within(*constraint) == sparse) constraint->post(Consistency::automatic, all);
    }
  }
  return all;
}

/// Hears of each changed domain, and charges for the constraints that it wakes. It can end a
/// propagation halfway, as it must when two bounds chase each other across a wide domain.
class ProbeMeter final : public VarChooser {
 public:
  struct Spent {};

  ProbeMeter(const Model& model, std::uint64_t work)
      : prices_(model.variable_count(), 1), work_left_(work) {
    for (const auto& constraint : model.constraints()) {
      const auto vars = constraint->variables();
      for (const Var var : vars) prices_[var.index()] += 1 + vars.size() / 8;
    }
  }

  std::optional<Var> choose(const Store& /*store*/, std::span<const Var> /*vars*/) override {
    return std::nullopt;
  }

  void changed(Var var) override {
    if (!running_) return;
    if (prices_[var.index()] > work_left_) throw Spent();
    work_left_ -= prices_[var.index()];
    changed_.push_back(var);
  }

  void start() {
    running_ = true;
    changed_.clear();
  }

  /// The variables that have changed since the start, in order of creation.
  std::span<const Var> stop() {
    running_ = false;
    make_set(changed_);
    return changed_;
  }

 private:
  std::vector<std::uint64_t> prices_;
  std::uint64_t work_left_;
  std::vector<Var> changed_;
  bool running_ = false;
};

class Prober {
 public:
  Prober(const Model& model, std::uint64_t work, const Budget& budget)
      : vars_(model.variables()),
        budget_(budget),
        meter_(model, work),
        space_(registry_of(model), model.domains(), propagators_to_probe(model),
               {.follower = &meter_}, budget) {}

  Probed run() && {
    try {
      meter_.start();
      result_.refuted = !propagate() || !probe_all();
    } catch (const ProbeMeter::Spent&) {
      meter_.stop();
      space_.backtrack(0);
    }
    for (const Var var : vars_) result_.domains.push_back(bounds(var));
    std::erase_if(result_.holes,
                  [&](const Atom& hole) { return !bounds(hole.var).contains(hole.value); });
    return std::move(result_);
  }

 private:
  struct Narrowed {
    Var var;
    Interval bounds;
  };

  [[nodiscard]] Interval bounds(Var var) const { return {space_.min(var), space_.max(var)}; }

  // Those that return a `bool` return false on failure.

  bool propagate() {
    const bool alive = space_.propagate();
    if (budget_.stopped()) throw ProbeMeter::Spent();
    return alive;
  }

  bool impose(const Atom& atom) {
    meter_.start();
    return space_.apply(atom, Cause::premise) && propagate();
  }

  /// Booleans go first, since they tell most. One probe may help another, so the rounds repeat.
  bool probe_all() {
    auto order = vars_;
    std::ranges::stable_partition(order, [&](Var var) { return space_.size(var) == 2; });
    do {
      learnt_ = false;
      std::erase_if(order, [&](Var var) { return space_.fixed(var); });
      if (!std::ranges::all_of(order, [&](Var var) { return probe_variable(var); })) return false;
      first_round_ = false;
    } while (learnt_);
    return true;
  }

  /// A large domain is probed by halves, and a small one value by value.
  bool probe_variable(Var var) {
    constexpr std::uint64_t most_values = 16;
    while (space_.size(var) > most_values) {
      const Interval before = bounds(var);
      if (!probe_atom({var, Relation::at_most, (before.min + before.max) >> 1})) return false;
      if (bounds(var).size() > before.size() / 2 + 1) return true;
    }
    if (space_.size(var) == 2) return probe_atom({var, Relation::equal, space_.min(var)});
    for (Value v = space_.min(var); v <= space_.max(var) && !space_.fixed(var);
         v = space_.next(var, v)) {
      if (!probe_atom({var, Relation::equal, v})) return false;
    }
    return true;
  }

  bool probe_atom(const Atom& atom) {
    if (!try_branch(atom, if_true_)) return learn(!atom);
    if (!try_branch(!atom, if_false_)) return learn(atom);
    if (const Interval both = bounds(atom.var); first_round_ && both.size() == 2) {
      const bool low = atom.holds(both.min);
      note_exclusions({atom.var, both.min}, low ? if_true_ : if_false_);
      note_exclusions({atom.var, both.max}, low ? if_false_ : if_true_);
    }
    auto other = if_false_.begin();
    for (const auto [var, range] : if_true_) {
      while (other != if_false_.end() && other->var.index() < var.index()) ++other;
      if (other == if_false_.end() || other->var != var) continue;
      const Interval either = hull(range, other->bounds);
      if (!learn({var, Relation::at_least, either.min})) return false;
      if (!learn({var, Relation::at_most, either.max})) return false;
    }
    return true;
  }

  bool try_branch(const Atom& atom, std::vector<Narrowed>& narrowed) {
    space_.push_level();
    const bool alive = impose(atom);
    narrowed.clear();
    for (const Var var : meter_.stop()) narrowed.push_back({var, bounds(var)});
    space_.backtrack(0);
    return alive;
  }

  bool learn(const Atom& atom) {
    if (space_.entails(atom)) return true;
    learnt_ = true;
    if (atom.relation == Relation::not_equal) result_.holes.push_back(atom);
    return impose(atom);
  }

  void note_exclusions(Choice cause, std::span<const Narrowed> narrowed) {
    for (const auto [var, range] : narrowed) {
      const Interval both = bounds(var);
      if (var == cause.var || both.size() != 2 || range == both) continue;
      result_.exclusions.push_back({cause, {var, range.min == both.min ? both.max : both.min}});
    }
  }

  std::vector<Var> vars_;
  const Budget& budget_;
  ProbeMeter meter_;
  Space space_;
  Probed result_;
  std::vector<Narrowed> if_true_;
  std::vector<Narrowed> if_false_;
  bool first_round_ = true;
  bool learnt_ = false;
};

}  // namespace

Probed probe(const Model& model, std::uint64_t work, const Budget& budget) {
  return Prober(model, work, budget).run();
}

}  // namespace csp::detail
