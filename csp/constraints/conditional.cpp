// Any constraint under a condition.

#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/core/detail/library_call.hpp"

namespace csp {
namespace {

/// Lets a propagator run only while the condition holds.
class Switch final : public Propagator {
 public:
  Switch(const Atom& condition, std::unique_ptr<Propagator> inner)
      : condition_(condition), inner_(std::move(inner)) {}

  void attach(Watches& watches) override {
    watches.wake(condition_);
    inner_->attach(watches);
  }

  bool propagate(Store& store) override {
    if (started_.get() == 0) {
      if (!store.entails(condition_)) return true;
      store.set(started_, 1);
    }
    return inner_->propagate(store);
  }

  bool react(Store& store, std::uint32_t tag) override {
    return started_.get() == 0 || inner_->react(store, tag);
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    causes.push_back(condition_);
    return inner_->explain(change, past, causes);
  }

 private:
  Atom condition_;
  std::unique_ptr<Propagator> inner_;
  Trailed started_;
};

class Conditional final : public detail::LibraryConstraint {
 public:
  Conditional(const Atom& condition, ConstraintPtr inner, bool both_ways)
      : condition_(condition), inner_(std::move(inner)), both_ways_(both_ways) {
    if (!inner_) throw Error("a constraint is null");
  }

  [[nodiscard]] std::vector<Var> variables() const override {
    auto vars = inner_->variables();
    vars.push_back(condition_.var);
    return vars;
  }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    const bool wanted = condition_.holds(values.back());
    return (!wanted && !both_ways_) || inner_->holds(values.first(values.size() - 1)) == wanted;
  }

  void post(Consistency consistency, Propagators& out) const override {
    const auto first = out.size();
    inner_->post(consistency, out);
    for (auto& propagator : std::span(out).subspan(first)) {
      if (auto* clause = dynamic_cast<detail::ClausePropagator*>(propagator.get())) {
        clause->widen(!condition_);
      } else {
        propagator = std::make_unique<Switch>(condition_, std::move(propagator));
      }
    }
    if (both_ways_) Constraint::post(consistency, out);
  }

  [[nodiscard]] Call as_call() const override {
    return {both_ways_ ? "iff" : "implies", {condition_, inner_}};
  }

 private:
  Atom condition_;
  ConstraintPtr inner_;
  bool both_ways_;
};

ConstraintPtr under(const Atom& condition, ConstraintPtr inner, bool both_ways) {
  const auto* nested = dynamic_cast<const detail::NestedConstraint*>(inner.get());
  const auto* compared = dynamic_cast<const detail::NestedComparison*>(nested);
  // Checkpoints know a model by its variables, so a comparison of depth 0 must get none here.
  if (nested == nullptr ||
      (compared != nullptr && compared->comparison().difference.depth() == 0)) {
    return std::make_shared<Conditional>(condition, std::move(inner), both_ways);
  }
  if (compared != nullptr && !compared->is_conditional()) {
    return std::make_shared<detail::NestedComparison>(compared->comparison(), condition, both_ways);
  }
  return detail::nest(std::make_shared<Conditional>(condition, inner, both_ways),
                      [=](Model& model) {
                        auto parts = detail::flattened(model, inner);
                        if (both_ways) parts = {detail::conjunction(parts)};
                        for (ConstraintPtr& part : parts)
                          part = under(condition, std::move(part), both_ways);
                        return parts;
                      });
}

}  // namespace

ConstraintPtr implies(const Atom& condition, ConstraintPtr constraint) {
  return under(condition, std::move(constraint), false);
}

ConstraintPtr iff(const Atom& condition, ConstraintPtr constraint) {
  return under(condition, std::move(constraint), true);
}

}  // namespace csp
