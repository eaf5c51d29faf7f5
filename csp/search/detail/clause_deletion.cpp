// Forgetting learnt clauses, and the literals that only they used.

#include <bit>
#include <unordered_map>

#include "csp/search/detail/clause_base.hpp"

namespace csp::detail {
namespace {

/// A clause over so few levels is kept for good (Audemard and Simon, 2009).
constexpr std::uint32_t glue_levels = 2;
/// The bump grows by a thousandth with each clause, and must stay a float until the next round.
constexpr std::size_t most_new_clauses = 40'000;

}  // namespace

/// Drops the less active half, but none that is the reason for a record.
void ClauseBase::reduce(Space& space) {
  std::unordered_map<Hint, Hint> reasons;
  for (std::size_t time = 0; time < space.records().size(); ++time) {
    const Hint* hint = space.listener_hint(time);
    if (hint != nullptr && *hint >= first_learnt_) reasons[*hint] = 0;
  }
  const auto activity = [&](Hint c) { return std::bit_cast<float>(arena_[c + activity_word]); };
  const auto after = [&](Hint c) { return c + header_size + arena_[c + size_word]; };
  std::vector<float> activities;
  std::vector<bool> cleaned(truth_.size());
  for (Hint clause = first_learnt_; clause < arena_.size(); clause = after(clause)) {
    activities.push_back(activity(clause));
    for (const Lit lit : lits(clause).first(std::min(arena_[clause + size_word], 2U))) {
      if (cleaned[lit]) continue;
      cleaned[lit] = true;
      std::erase_if(watches_[lit], [&](Watch watch) { return watch.clause >= first_learnt_; });
    }
  }
  const auto middle = activities.begin() + std::ssize(activities) / 2;
  std::nth_element(activities.begin(), middle, activities.end());

  Hint end = first_learnt_;
  learnt_ = 0;
  for (Hint clause = first_learnt_, next = 0; clause < arena_.size(); clause = next) {
    next = after(clause);
    const bool glue = arena_[clause + levels_word] <= glue_levels && lits(clause).size() > 1;
    if (const auto reason = reasons.find(clause); reason != reasons.end()) {
      reason->second = end;
    } else if (activity(clause) <= *middle && !glue) {
      continue;
    }
    arena_[clause + activity_word] = std::bit_cast<std::uint32_t>(activity(clause) / clause_bump_);
    if (end < clause) std::copy(&arena_[clause], arena_.data() + next, &arena_[end]);
    watch(end);
    end += next - clause;
    ++learnt_;
  }
  arena_.resize(end);
  clause_bump_ = 1;
  room_ = std::clamp(room_ + 300, learnt_ + 1000, learnt_ + most_new_clauses);
  for (std::size_t time = 0; time < space.records().size(); ++time) {
    Hint* hint = space.listener_hint(time);
    if (hint != nullptr && *hint >= first_learnt_) *hint = reasons[*hint];
  }
  sweep_literals();
}

/// A bound that moves passes every literal on its way, so unused ones cost time.
void ClauseBase::sweep_literals() {
  std::vector<bool> used(truth_.size() / 2);
  for (auto at = first_learnt_; at < arena_.size(); at += header_size + arena_[at + size_word]) {
    for (const Lit lit : lits(at)) used[lit / 2] = true;
  }
  literals_.sweep([&](Lit lit) {
    if (lit < first_free_lit_ || used[lit / 2] || truth_[lit] != 0) return false;
    activity_.forget(lit);
    return true;
  });
}

}  // namespace csp::detail
