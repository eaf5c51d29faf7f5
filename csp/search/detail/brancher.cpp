#include "csp/search/detail/brancher.hpp"

#include <utility>

namespace csp::detail {

Brancher::Brancher(const Model& model, const Setup& setup, ClauseBase* clauses)
    : own_guide_(setup.make_guide != nullptr ? setup.make_guide(model) : nullptr),
      guide_(own_guide_.get()),
      var_chooser_(setup.phases_cover_all ? nullptr : setup.var_order.make(model, setup.seed)),
      value_chooser_(setup.value_order.make(model, setup.seed)),
      phases_(model, setup.phases, setup.seed),
      guided_(clauses != nullptr || !setup.phases.empty()),
      follows_failures_((var_chooser_ && var_chooser_->follows_failures()) ||
                        phases_.follows_failures()),
      follows_decisions_(var_chooser_ && var_chooser_->follows_decisions()),
      assumptions_(setup.assumptions) {
  if (clauses != nullptr) portfolio_.emplace(model, setup, *clauses, phases_, guide_);
  if (setup.restart_value_order) {
    restart_value_chooser_ = setup.restart_value_order->make(model, setup.seed);
  }
}

void Brancher::begin(const Store& store, std::span<const Var> scope) {
  scope_ = scope;
  if (var_chooser_) var_chooser_->begin(store, scope);
}

std::optional<Atom> Brancher::choose(Store& store, std::uint64_t runs) {
  if (guided_) {
    if (const auto assumption = next_assumption(store)) return assumption;
    const auto decision = portfolio_ ? portfolio_->choose(store) : phases_.choose(store, {});
    if (decision || !var_chooser_) return decision;
  }
  const auto var =
      retry_ ? std::exchange(retry_, std::nullopt) : var_chooser_->choose(store, scope_);
  if (!var) return std::nullopt;
  const bool varied = restart_value_chooser_ && runs % 2 == 1;
  const Value value = (varied ? restart_value_chooser_ : value_chooser_)->choose(store, *var);
  if (!store.open(*var) || !store.contains(*var, value)) {
    throw Error("an order chose a variable that is not open, or a value outside its domain");
  }
  return Atom{*var, Relation::equal, value};
}

std::optional<std::uint64_t> Brancher::begin_run(Store& store, std::uint64_t failures) {
  return portfolio_ ? std::optional(portfolio_->begin_run(store, failures)) : std::nullopt;
}

void Brancher::follow(std::span<const Value> best) {
  if (portfolio_) portfolio_->follow(best);
}

std::optional<Atom> Brancher::next_assumption(Store& store) {
  auto next = assumed_.get();
  while (next < std::ssize(assumptions_) && store.entails(assumptions_[next])) ++next;
  if (next != assumed_.get()) store.set(assumed_, next);
  if (next == std::ssize(assumptions_)) return std::nullopt;
  if (store.entails(!assumptions_[next])) denied_ = assumptions_[next];
  return assumptions_[next];
}

void Brancher::assume(Store& store, std::vector<Atom> assumptions) {
  assumptions_ = std::move(assumptions);
  denied_.reset();
  store.set(assumed_, 0);
}

VarChooser* Brancher::follower() const {
  return var_chooser_ && var_chooser_->follows_changes() ? var_chooser_.get() : nullptr;
}

void Brancher::failed(const Space& space) {
  causes_.clear();
  space.explain(space.records().size(), causes_);
  if (const auto& wiped = space.conflict().atom) causes_.push_back(*wiped);
  involved_.clear();
  for (const Atom& cause : causes_) {
    if (involved_.empty() || involved_.back() != cause.var) involved_.push_back(cause.var);
  }
  if (var_chooser_) var_chooser_->failed(involved_);
  if (phases_.follows_failures()) phases_.failed(involved_);
}

}  // namespace csp::detail
