#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "csp/base/budget.hpp"
#include "csp/base/result.hpp"
#include "csp/core/order.hpp"
#include "csp/model/model.hpp"

namespace csp {

/// How a node divides.
enum class Branching : std::uint8_t {
  /// One branch for each value of a variable, as textbooks count nodes.
  each_value,
  /// `x = v`, then `x != v` and a fresh choice of variable.
  two_way,
};

/// Where the search goes after a failure.
enum class LookBack : std::uint8_t {
  /// To the latest decision.
  chronological,
  /// Gaschnig: when every value of a variable fails at once, to the latest decision to blame.
  backjump,
  /// Prosser: always to the latest decision to blame, carrying the blame along.
  conflict_directed,
  /// Keeps the cause of each failure as a clause, and goes to where that first prunes. It needs
  /// two-way branching.
  learning,
};

/// In which order a search visits the assignments. All but the first are only for `solve`.
enum class Traversal : std::uint8_t {
  depth_first,
  /// Starts again after a number of failures that follows Luby's sequence.
  restarts,
  /// First the path that the value order chooses, then those that leave it once, then twice, and so
  /// on (Harvey and Ginsberg, 1995). It needs chronological backtracking.
  limited_discrepancy,
  /// No tree: it assigns all variables, and then moves one that breaks a constraint to where it
  /// breaks the fewest (Minton and others, 1992). It cannot prove that there is no solution.
  min_conflicts,
};

/// How a search prunes: what it infers looking ahead, and where it returns looking back.
struct Strategy {
  std::string name;
  /// Turns the model into propagators that together enforce all its constraints.
  std::function<Propagators(const Model&)> look_ahead;
  LookBack look_back = LookBack::chronological;
  Branching branching = Branching::each_value;
  Traversal traversal = Traversal::depth_first;
  /// If set, these propagators run at the root too, and never again.
  std::function<Propagators(const Model&)> before_search;
  /// If set, the propagators are made from what this returns: the model with further constraints
  /// that follow from its own. It adds its cost to the statistics.
  std::function<Model(const Model&, const Budget&, Stats&)> tighten;
};

/// Which variable to branch on. `make` is called once for each search.
struct VarOrder {
  std::string name;
  std::function<std::unique_ptr<VarChooser>(const Model&, std::uint64_t seed)> make;
  /// Whether it takes the variables in order of creation, as `Options::lexicographic` needs.
  bool in_order = false;
  /// Whether a learning search should decide on its most active atoms in place of asking it.
  bool yields_to_learning = false;
};

/// Which value to try first. `make` is called once for each search.
struct ValueOrder {
  std::string name;
  std::function<std::unique_ptr<ValueChooser>(const Model&, std::uint64_t seed)> make;
  /// Whether it takes the least value first, as `Options::lexicographic` needs.
  bool in_order = false;
};

/// generate, bt, bm, bj, cbj, fc, fc-cbj, mac, bounds, gac, and `default`: each constraint's own
/// propagator, with two-way branching. `learn` is that with learning.
std::vector<Strategy> strategies();
/// The names of the consistency algorithms: ac1, ac3, ac4, ac2001, ac3rm, maxrpc, sac, pc.
std::vector<std::string> consistency_algorithms();
/// input, dom, dom-deg, dom-wdeg, brelaz, activity, random, degree, impact, last-conflict.
std::vector<VarOrder> var_orders();
/// min, max, middle, least-constraining, random.
std::vector<ValueOrder> value_orders();

// These look a name up in the lists above, and throw an Error that lists the known names.

/// It also puts strategies together. `ac3` maintains that algorithm, and `ac3-cbj` does so with the
/// look-back of `cbj`. `sac+fc` runs `sac` before the search of `fc`. `fc+lds` and `fc+restarts`
/// set the traversal. `lds` is `fc+lds`, `pc` is `pc+bt`, and `min-conflicts` stands alone.
Strategy strategy(std::string_view name);
VarOrder var_order(std::string_view name);
ValueOrder value_order(std::string_view name);

/// `learn`, as a test of propagators: each explanation that it uses is checked by brute force
/// against its constraint's `holds`, on up to 2^20 tuples. A wrong one throws Error.
Strategy checked_learning();

}  // namespace csp
