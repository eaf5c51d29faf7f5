#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "csp/core/observer.hpp"
#include "csp/search/detail/clause_base.hpp"

namespace csp::detail {

/// Tells an observer, if there is one, what the search does. Prunings are read from the records
/// after each node, so the store itself never calls an observer.
class Reporter {
 public:
  Reporter(Observer* observer, Space& space)
      : observer_(observer),
        space_(space),
        reasons_(observer != nullptr && observer->wants_reasons()) {}

  /// Call it just before the branch is imposed.
  void decide(Atom branch) {
    if (observer_ == nullptr) return;
    // A bound that leaves one value is told as that value.
    if ((branch.relation == Relation::at_most && branch.value == space_.min(branch.var)) ||
        (branch.relation == Relation::at_least && branch.value == space_.max(branch.var))) {
      branch.relation = Relation::equal;
    }
    observer_->decide(branch, space_.level() - top_);
    reported_ = space_.records().size() + 1;
  }

  /// `decisions` are those in force, and `guilty` is empty or has an entry for every level.
  void blame(std::span<const Atom> decisions, std::span<const char> guilty) {
    if (!reasons_ || guilty.empty()) return;
    guilty = guilty.last(decisions.size());
    causes_.clear();
    for (std::size_t i = 0; i < decisions.size(); ++i) {
      if (guilty[i] != 0) causes_.push_back(decisions[i]);
    }
    observer_->blame(causes_);
  }

  void learn(std::span<const Fact> nogood) {
    if (observer_ == nullptr) return;
    causes_.clear();
    for (const Fact& fact : nogood) causes_.push_back(fact.atom);
    observer_->learn(causes_);
  }

  void backtrack() {
    if (observer_ == nullptr) return;
    observer_->backtrack(space_.level() - top_);
    reported_ = std::min(reported_, space_.records().size());
  }

  /// From now on the top of the search is a level below the root.
  void start_over(std::optional<std::uint64_t> discrepancies) {
    if (observer_ == nullptr) return;
    if (std::exchange(top_, 1) == 1 || discrepancies) observer_->start_over(discrepancies);
    reported_ = std::min(reported_, space_.records().size());
  }

  void out_of_discrepancies() {
    if (observer_ != nullptr) observer_->out_of_discrepancies();
  }

  void solution() {
    if (observer_ != nullptr) observer_->solution(space_);
  }

  void exhausted() {
    if (observer_ != nullptr) observer_->exhausted();
  }

  /// Reports the changes since the last call.
  void prunings() {
    if (!reasons_) return;
    observer_->checked(space_.checks());
    for (const Space::Note& note : space_.take_notes()) {
      prunings_before(note.time);
      if (note.kind == Space::Note::Kind::enqueue) observer_->enqueue_arc(note.var, note.against);
      if (note.kind == Space::Note::Kind::revise) observer_->revise_arc(note.var, note.against);
      if (note.kind == Space::Note::Kind::suppose) observer_->suppose(note.var == note.value);
    }
    prunings_before(space_.records().size());
  }

  void failure() {
    if (observer_ != nullptr) observer_->fail(space_.conflict(), causes(space_.records().size()));
  }

 private:
  void prunings_before(std::size_t time) {
    for (; reported_ < time; ++reported_) {
      observer_->prune(space_.records()[reported_].change, causes(reported_));
    }
  }

  std::span<const Atom> causes(std::size_t time) {
    causes_.clear();
    if (reasons_) space_.explain(time, causes_);
    return causes_;
  }

  Observer* observer_;
  Space& space_;
  bool reasons_;
  std::uint32_t top_ = 0;
  std::size_t reported_ = 0;
  std::vector<Atom> causes_;
};

}  // namespace csp::detail
