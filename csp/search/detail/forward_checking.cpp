// Forward checking and maintained arc consistency. Both revise a variable's neighbours against it:
// the first when it is decided, the second whenever its domain narrows.

#include <algorithm>
#include <utility>

#include "csp/search/detail/pairs.hpp"
#include "csp/search/detail/textbook.hpp"

namespace csp::detail {
namespace {

/// The hint is the index of the variable revised against, or that of a rule after all variables.
class Reviser final : public Propagator {
 public:
  Reviser(const Model& model, bool every_change)
      : pairs_(model), every_change_(every_change), vars_(model.variables()) {}

  [[nodiscard]] const Pairs& pairs() const { return pairs_; }

  void attach(Watches& watches) override {
    for (const Var var : vars_) {
      watches.react(var, every_change_ ? Event::domain : Event::decided, var.index());
      if (every_change_) watches.react(var, Event::decided, rule_hint(var.index()));
    }
  }

  bool propagate(Store& store) override {
    if (!start(store)) return false;
    return !every_change_ ||
           std::ranges::all_of(vars_, [&](Var var) { return revise_around(store, var); });
  }

  bool react(Store& store, std::uint32_t tag) override {
    if (!start(store)) return false;
    if (tag >= vars_.size()) return filter_rules(store, vars_[tag - vars_.size()]);
    return revise_around(store, vars_[tag]) && (every_change_ || filter_rules(store, vars_[tag]));
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    if (!change.atom || change.hint == Pairs::unary_hint) return true;
    if (change.hint < vars_.size()) {
      pairs_.explain_lost_support(vars_[change.hint], *change.atom, past, causes);
      return true;
    }
    const auto rule = static_cast<std::uint32_t>(change.hint - vars_.size());
    for (const Var var : pairs_.rule(rule).variables()) {
      if (var != change.atom->var) causes.push_back(past.assignment(var));
    }
    return true;
  }

 private:
  /// Once, and before any revision, which would walk through all that this removes.
  bool start(Store& store) {
    return std::exchange(started_, true) || pairs_.make_node_consistent(store);
  }

  [[nodiscard]] Hint rule_hint(std::uint32_t index) const {
    return static_cast<Hint>(vars_.size()) + index;
  }

  bool revise_around(Store& store, Var var) const {
    for (const Pairs::Arc& arc : pairs_.arcs(var)) {
      const Var other = arc.other;
      // The givens are all decided at once, so at the root they have yet to meet each other.
      if (!store.open(other) && store.level() > 0) continue;
      for (Value v = store.min(other); v <= store.max(other); v = store.next(other, v)) {
        if (store.stopping()) return false;
        if (!supports(store, var, arc, v) && !store.remove(other, v, var.index())) return false;
      }
    }
    return true;
  }

  bool supports(Store& store, Var var, const Pairs::Arc& arc, Value theirs) const {
    for (Value v = store.min(var); v <= store.max(var); v = store.next(var, v)) {
      store.count_checks();
      if (pairs_.allows(arc, v, theirs)) return true;
      if (v % 4096 == 0 && store.stopping()) break;
    }
    return false;
  }

  /// Filters the last open variable of each rule. At the root a rule may have none left.
  bool filter_rules(Store& store, Var decided) const {
    const auto open = [&](Var var) { return store.open(var); };
    for (const std::uint32_t index : pairs_.rules_of(decided)) {
      Tuple& rule = pairs_.rule(index);
      const auto& vars = rule.variables();
      const auto left = std::ranges::count_if(vars, open);
      if (vars.size() == 1 || left > 1 || (left == 0 && store.level() > 0)) continue;
      for (std::size_t i = 0; i < vars.size(); ++i) rule[i] = store.min(vars[i]);
      const auto place = std::find_if(vars.begin(), vars.end() - 1, open);
      const Var last = *place;
      for (Value v = store.min(last); v <= store.max(last); v = store.next(last, v)) {
        rule[static_cast<std::size_t>(place - vars.begin())] = v;
        if (store.stopping()) return false;
        if (!rule.holds(store) && !store.remove(last, v, rule_hint(index))) return false;
      }
    }
    return true;
  }

  Pairs pairs_;
  bool every_change_;
  bool started_ = false;
  std::vector<Var> vars_;
};

}  // namespace

Propagators forward_checking(const Model& model) {
  auto propagators = construction_propagators(model);
  propagators.push_back(std::make_unique<Reviser>(model, false));
  return propagators;
}

Propagators arc_consistency(const Model& model) {
  auto propagators = construction_propagators(model);
  auto reviser = std::make_unique<Reviser>(model, true);
  for (const Constraint* rule : reviser->pairs().rule_constraints()) {
    rule->post(Consistency::domain, propagators);
  }
  propagators.push_back(std::move(reviser));
  return propagators;
}

}  // namespace csp::detail
