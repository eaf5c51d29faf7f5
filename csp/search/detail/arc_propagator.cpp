#include "csp/search/detail/arc_propagator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <typeinfo>
#include <utility>

namespace csp::detail {

ArcPropagator::ArcPropagator(const Model& model)
    : pairs_(model), vars_(model.variables()), settled_sizes_(vars_.size()) {
  for (const Var var : vars_) {
    starts_.push_back(static_cast<std::uint32_t>(arcs_.size()));
    for (const Pairs::Arc& arc : pairs_.arcs(var)) arcs_.push_back({var, arc.other, &arc});
  }
  starts_.push_back(static_cast<std::uint32_t>(arcs_.size()));
  // The arcs against a variable come in the same order as its own.
  auto next = starts_;
  for (Arc& arc : arcs_) arc.reverse = next[arc.against.index()]++;
}

void ArcPropagator::attach(Watches& watches) {
  for (const Var var : vars_) watches.wake(var, Event::domain);
}

bool ArcPropagator::propagate(Store& store) {
  const auto size = [&](Var var) { return static_cast<std::int64_t>(store.size(var)); };
  const auto is_narrowed = [&](Var var) { return size(var) != settled_sizes_[var.index()].get(); };
  if (std::exchange(established_, true)) {
    narrowed_.clear();
    std::ranges::copy_if(vars_, std::back_inserter(narrowed_), is_narrowed);
    if (!narrowed_.empty() && !restore(store, narrowed_)) return false;
  } else if (!pairs_.make_node_consistent(store) || !establish(store)) {
    return false;
  }
  for (const Var var : vars_) {
    if (is_narrowed(var)) store.set(settled_sizes_[var.index()], size(var));
  }
  return true;
}

bool ArcPropagator::explain(const Change& change, const Past& past,
                            std::vector<Atom>& causes) const {
  if (change.atom && change.hint != Pairs::unary_hint)
    pairs_.explain_lost_support(arcs_[change.hint].against, *change.atom, past, causes);
  return true;
}

Propagators ArcPropagator::with_rules(const Model& model,
                                      std::unique_ptr<ArcPropagator> algorithm) {
  const auto rules = algorithm->pairs_.rule_constraints();
  Propagators all = construction_propagators(model);
  all.push_back(std::move(algorithm));
  for (const Constraint* rule : rules) {
    if (Tuple(*rule).variables().size() < 3) continue;
    // Trying tuples is exact, but waits until they are few. Its own propagators prune meanwhile.
    rule->Constraint::post(Consistency::domain, all);
    const Propagator& by_tuples = *all.back();
    Propagators own;
    rule->post(Consistency::domain, own);
    for (auto& one : own) {
      const Propagator& other = *one;
      if (typeid(other) != typeid(by_tuples)) all.push_back(std::move(one));
    }
  }
  return all;
}

ArcPropagator::Slots::Slots(const Model& model, std::span<const Arc> arcs) {
  constexpr std::size_t most = std::size_t{1} << 24;
  for (const Arc& arc : arcs) {
    const Interval domain = model.domains()[arc.var.index()];
    origins_.push_back(static_cast<Value>(size_) - domain.min);
    size_ += domain.size();
    if (size_ > most) {
      throw Error(fmt::format(
          "ac4, ac2001 and ac3rm take at most {} values on all arcs together; ac3 takes any",
          most));
    }
  }
}

}  // namespace csp::detail
