#include "csp/search/detail/search_tree.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "csp/base/detail/intervals.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/model/detail/structure.hpp"
#include "csp/search/detail/clause_base.hpp"
#include "csp/search/detail/pairs.hpp"

namespace csp::detail {
namespace {

class PermutationReader final : public StructureReader {
 public:
  PermutationReader(const Model& model, ClauseBase& clauses) : model_(model), clauses_(clauses) {}

  void tied(std::span<const Var> /*vars*/) override {}

  void all_different(std::span<const Term> terms) override {
    const Interval values = hull(terms, model_.domains());
    if (terms.size() > most_terms || values.size() != terms.size()) return;
    std::vector<Atom> takers;
    for (Value v = values.min; v <= values.max; ++v) {
      takers.clear();
      for (const Term term : terms) takers.push_back(csp::atom(term, Relation::equal, v));
      clauses_.add(takers);
    }
  }

 private:
  static constexpr std::size_t most_terms = 256;

  const Model& model_;
  ClauseBase& clauses_;
};

/// Moves the propagators that are clauses into `clauses`, and returns the others. It adds, for each
/// all-different that must use all its values, that each value is taken.
Propagators hand_over_clauses(const Model& model, Propagators propagators, ClauseBase& clauses) {
  std::erase_if(propagators, [&](const std::unique_ptr<Propagator>& propagator) {
    const auto* clause = dynamic_cast<const ClausePropagator*>(propagator.get());
    if (clause != nullptr) clauses.add(clause->atoms());
    return clause != nullptr;
  });
  PermutationReader reader(model, clauses);
  for (const auto& constraint : model.constraints()) constraint->decompose(reader);
  return propagators;
}

Space::Mode mode_for(const Setup& setup, const Brancher& brancher, ClauseBase* clauses) {
  const bool observed = setup.observer != nullptr && setup.observer->wants_reasons();
  return {.decides_all = !setup.two_way(),
          .recording = setup.strategy.look_back != LookBack::chronological || observed,
          .follower = brancher.follower(),
          .listener = clauses,
          .forgets_root = clauses != nullptr && !observed,
          .noting = observed};
}

}  // namespace

Propagators SearchTree::make_propagators(const Model& model, ClauseBase* clauses,
                                         const Budget& budget) {
  const Strategy& strategy = setup_.strategy;
  if (strategy.tighten) tightened_ = strategy.tighten(model, budget, tightening_);
  const Model& tight = tightened_ ? *tightened_ : model;
  auto all = strategy.look_ahead(tight);
  if (auto guide = brancher_.hand_over_guide()) all.push_back(std::move(guide));
  if (strategy.look_back == LookBack::chronological && setup_.observer == nullptr &&
      !brancher_.follows_failures()) {
    fuse_all_differents(all, model.domains());
  }
  if (clauses != nullptr) all = hand_over_clauses(model, std::move(all), *clauses);
  if (!strategy.before_search) return all;
  auto first = strategy.before_search(tight);
  before_search_ = first.size();
  std::ranges::move(all, std::back_inserter(first));
  return first;
}

SearchTree::SearchTree(const Model& model, const Setup& setup, Brancher& brancher,
                       ClauseBase* clauses, const Budget& budget)
    : setup_(setup),
      objective_(model.objective()),
      brancher_(brancher),
      space_(registry_of(model), model.domains(), make_propagators(model, clauses, budget),
             mode_for(setup, brancher, clauses), budget),
      reporter_(setup.observer, space_) {
  space_.count_checks(tightening_.checks.value_or(0));
  // A given is no node, but the textbook strategies treat it as decided before all else.
  auto given = setup.two_way() ? std::vector<Atom>{} : givens(model);
  given.insert(given.end(), setup.premises.begin(), setup.premises.end());
  root_alive_ =
      impose_sparse_domains(model, space_) &&
      std::ranges::all_of(given, [&](const Atom& a) { return space_.decide(a, Cause::premise); }) &&
      propagate();
  if (before_search_ > 0) space_.retire(before_search_);
  reporter_.prunings();
  if (!root_alive_ && !budget.stopped()) reporter_.failure();
}

void SearchTree::begin_afresh() {
  space_.backtrack(top_ = 0);
  decisions_.clear();
  demand_.reset();
  push_top();
}

bool SearchTree::start_over() {
  const auto demand = demand_;
  begin_afresh();
  demand_ = demand;
  incomplete_ = false;
  if (setup_.limits_discrepancies())
    most_discrepancies_ = most_discrepancies_ ? *most_discrepancies_ + 1 : 0;
  reporter_.start_over(most_discrepancies_);
  const bool alive = propagate();
  reporter_.prunings();
  return alive;
}

bool SearchTree::spend_discrepancy(Var var) {
  if (std::cmp_less(discrepancies_.get(), *most_discrepancies_)) {
    space_.set(discrepancies_, discrepancies_.get() + 1);
    return true;
  }
  if (space_.fixed(var)) return false;
  incomplete_ = true;
  reporter_.out_of_discrepancies();
  return false;
}

void SearchTree::push_top() {
  space_.push_level();
  ++top_;
}

void SearchTree::drop_top() { space_.backtrack(--top_); }

bool SearchTree::descend(const Atom& decision) {
  space_.push_level();
  decisions_.push_back(decision);
  reporter_.decide(decision);
  const bool alive = close_node(take(decision) && propagate());
  if (brancher_.follows_decisions()) brancher_.tried(space_, decision, alive);
  return alive;
}

bool SearchTree::ascend(std::uint32_t level) {
  const Atom decision = decision_at(level);
  undo_to(level - 1);
  if (most_discrepancies_ && !spend_discrepancy(decision.var)) return false;
  if (setup_.two_way()) {
    reporter_.decide(!decision);
    return close_node(refute(decision) && propagate());
  }
  // Crossing a value out is no node. The next value's node propagates it.
  if (!refute(decision)) return false;
  reporter_.prunings();
  brancher_.retry(decision.var);
  return true;
}

void SearchTree::undo_to(std::uint32_t level) {
  if (level == space_.level()) return;
  decisions_.resize(level - top_);
  space_.backtrack(level);
  reporter_.backtrack();
}

bool SearchTree::propagate() {
  if (demand_ && !space_.apply(*demand_, Cause::premise)) return false;
  if (!space_.propagate()) return false;
  if (decisions_.empty() && objective_ && !incomplete_) {
    objective_range_ = Interval{space_.min(objective_->term), space_.max(objective_->term)};
  }
  return true;
}

bool SearchTree::close_node(bool alive) {
  ++nodes_;
  reporter_.prunings();
  if (alive || space_.stopping()) return alive;
  ++failures_;
  reporter_.failure();
  if (brancher_.follows_failures()) brancher_.failed(space_);
  return false;
}

Atom SearchTree::representative(Atom decision) const {
  if (setup_.interchange.position(decision.var, decision.value) > used_.get()) {
    decision.value = setup_.interchange.values[values_used()];
  }
  return decision;
}

bool SearchTree::take(const Atom& decision) {
  if (setup_.interchange.position(decision.var, decision.value) == used_.get()) {
    space_.set(used_, used_.get() + 1);
  }
  return space_.decide(decision);
}

bool SearchTree::refute(const Atom& decision) {
  if (!space_.apply(!decision, Cause::refutation)) return false;
  const auto& interchange = setup_.interchange;
  if (interchange.position(decision.var, decision.value) < used_.get()) return true;
  for (const Value unused : std::span(interchange.values).subspan(values_used())) {
    if (unused > space_.max(decision.var)) break;
    if (!space_.apply({decision.var, Relation::not_equal, unused}, Cause::refutation)) return false;
  }
  return true;
}

Stats SearchTree::stats() const {
  Stats stats{.nodes = nodes_, .failures = failures_};
  if (!setup_.two_way() || space_.checks() > 0) stats.checks = space_.checks();
  const auto revisions = space_.revisions() + tightening_.revisions.value_or(0);
  if (revisions > 0) stats.revisions = revisions;
  return stats;
}

}  // namespace csp::detail
