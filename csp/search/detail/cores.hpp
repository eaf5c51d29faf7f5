#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "csp/search/detail/search.hpp"

namespace csp::detail {

/// Core-guided search, for an objective that is a sum (Gange, Berg, Demirović and Stuckey, 2020).
/// It assumes that every term is at its least. If that fails, the terms to blame are a *core*, and
/// one of them must give. That raises the bound, and their sum becomes a term in their place.
class CoreSearch {
 public:
  /// A term costs `weight` for each step that its variable is beyond `least`. A negative weight
  /// counts the steps below.
  struct Penalty {
    Var var;
    Value weight;
    Value least;
  };

  struct Sum {
    std::vector<Penalty> penalties;
    /// The cost with every term at its least.
    Wide least;
  };

  /// The objective as a cost, or nothing if it is no sum of several terms.
  static std::optional<Sum> sum_of(const Model& model);

  /// The setup learns, and has no assumptions. The incumbent's costs are the objective or its
  /// negation.
  CoreSearch(const Model& model, Setup setup, Sum sum, const Budget& budget, Incumbent& incumbent);

  /// Goes on for at most so many nodes. Returns false once it has nothing more to do.
  bool advance(std::uint64_t nodes);

  /// What its cores add up to.
  [[nodiscard]] Wide bound() const { return bound_; }
  [[nodiscard]] std::uint64_t work() const { return past_work_ + (solver_ ? solver_->work() : 0); }
  [[nodiscard]] Stats stats() const {
    return solver_ ? solver_->stats() += past_stats_ : past_stats_;
  }

 private:
  [[nodiscard]] static Atom at_least_cost(const Penalty& penalty);
  void rebuild();
  void assume_more();
  void assume_cheapest();
  std::vector<Atom> shrunk(std::vector<Atom> core);
  void relax(const std::vector<Atom>& core);
  void raise(Wide cost);

  const Model& original_;
  /// With a variable for each core.
  Model model_;
  Setup setup_;
  const Budget& budget_;
  Incumbent& incumbent_;
  std::optional<Solver> solver_;
  Cost to_beat_ = Incumbent::none;

  std::vector<Penalty> penalties_;
  /// The cores that the solver has no variables for yet, each with the weight that it took.
  std::vector<std::pair<std::vector<Penalty>, Value>> cores_;
  /// The same for the cores of one term, which are new bounds.
  std::vector<Atom> floors_;
  /// The cost with every term at its least.
  Wide bound_ = 0;
  /// The count of failures at which the assumptions in force have had their time.
  std::uint64_t patience_ = 0;
  /// Only terms of at least this weight are assumed.
  Value stratum_ = 0;
  std::uint64_t past_work_ = 0;
  Stats past_stats_;
};

}  // namespace csp::detail
