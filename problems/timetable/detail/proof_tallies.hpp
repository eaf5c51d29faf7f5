#pragma once

#include <map>

#include "csp/csp.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// The part of a proof model that says who is busy when, and the tallies on that.
class ProofTallies {
 public:
  /// `starts` has a variable for each event.
  ProofTallies(const Problem& problem, csp::Model& model, std::vector<csp::Var> starts);

  /// That the event occupies the period.
  [[nodiscard]] csp::Atom covers(Index event, int period) const { return covers_[event][period]; }

  /// The rule holds if `on` does.
  void add(const Tally& rule, csp::Var on);

 private:
  using Flags = std::vector<csp::Var>;

  const Flags& busy(const std::vector<Index>& events, bool only_starts);
  csp::Var any(std::span<const csp::Var> flags);
  /// A flag that is 1 unless one of the atoms holds.
  csp::Var unless(std::vector<csp::Atom> atoms);
  /// It is at least the day's measure, and can equal it.
  csp::Linear measure(const Tally& rule, int day, std::span<const csp::Var> flags);

  const Problem& problem_;
  csp::Model& model_;
  std::vector<csp::Var> starts_;
  std::vector<std::vector<Index>> resources_;
  std::vector<std::vector<csp::Atom>> covers_;
  std::map<std::pair<std::vector<Index>, bool>, Flags> busy_;
};

}  // namespace ferz::timetable::detail
