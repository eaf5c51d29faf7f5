#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "csp/detail/total_cost.hpp"
#include "csp/local/detail/lines.hpp"
#include "csp/local/detail/recombination.hpp"
#include "csp/packed/detail/lanes.hpp"
#include "csp/packed/detail/packed.hpp"
#include "csp/search/detail/setup.hpp"
#include "csp/solve.hpp"

namespace csp::detail {

/// What takes a turn.
enum class Driver : std::uint8_t {
  hints,
  packed,
  search,
  learning,
  // These four and the violation search may share a stage with it.
  refuting,
  relaxed,
  bounding,
  tours,
  // These four search a model of their own, which gets its own plan.
  first_solution,
  branch_and_bound,
  tightest,
  remainder,
  // Local search.
  plain_min_conflicts,
  min_conflicts,
  tabu,
  recombination,
  breakout,
  repair,
  annealing,
  violation_search,
};

struct Turn {
  Driver driver;
  std::string_view why;
  unsigned threads = 1;
  /// It gets one node for so many of the round's steps.
  std::uint64_t steps_per_node = 1;
};

/// Rounds in which some drivers take turns, until the aim is reached or the budget is exhausted. If
/// the first is `learning`, they are a portfolio instead, which shares time out by what each
/// achieves.
struct Stage {
  enum class Aim : std::uint8_t { first_solution, answer };

  Aim aim = Aim::answer;
  Schedule schedule;
  std::vector<Turn> turns;
};

/// Variables that no constraint ties to others. The search takes one that has no packing.
struct Component {
  std::vector<Var> scope;
  std::optional<Packing> packing;
};

/// What the first stage of a `solve` does with the hints and the start.
struct HintPlan {
  std::vector<Choice> values;
  /// Whether a search completes and repairs them, if they are no whole solution.
  bool searched = false;
  /// If so, no method hears of their solution. It is the answer only if none finds one as good.
  bool in_reserve = false;
};

/// How one call is to be served: all the choices, and none of the work.
struct Plan {
  Goal goal = Goal::solve;
  unsigned threads = 1;
  /// If it is not empty: why the model has no solution, so that no method is needed.
  std::string_view refutation;
  /// One after the other. A count has them only if it lists the solutions of one tree.
  std::vector<Stage> stages;
  /// A count is the product of theirs, and the small ones come first. For any other goal, the whole
  /// model is one if it is packed.
  std::vector<Component> components;
  /// What keeps the model, or one of its components, off the packed path.
  std::string not_packed;

  // What the drivers work with.

  HintPlan hints;
  /// If set, both setups search this in place of the model. It has the same variables, no solution
  /// that the model lacks, and one that is as good as any.
  std::optional<Model> presolved;
  Setup search;
  Setup learning;
  /// The model as choices and resources, and its declared symmetries that hold.
  std::optional<Form> form;
  SymmetryGroup symmetries;
  std::optional<Lines> lines;
  std::optional<ValueClasses> classes;
  /// Set if the runner, and not the search, keeps account of the objective and the costs.
  std::optional<TotalCost> total;
};

/// Throws Error if the options contradict each other or the model. The plan refers to the model.
Plan make_plan(const Model& model, Goal goal, const Options& options, const LocalOptions& local,
               const Budget& budget);

/// The same without local search, and ignoring costs.
Plan make_complete_plan(const Model& model, Goal goal, const Options& options,
                        const Budget& budget);

/// For a batch: the model made ready for the lanes kernel, unless the search is to serve it.
Fit<LaneModel> plan_batch(const Model& model, const Options& options, const Budget& budget);

/// The units of one component of a long count: as the plan says, or as a recipe does.
std::optional<Packing> packing_for(const Plan& plan, const Component& component,
                                   const Options& options, const Recipe* recipe,
                                   const Budget& budget);

enum class Kernel : std::uint8_t { split_join, frontier, lanes, cover };

/// The plan's choice for one component: the first of the kernels that promises to beat the search
/// or, if the packed method is `forced`, else the first that fits.
Fit<Packing> choose_kernel(const Form& form, std::span<const Var> scope,
                           std::initializer_list<Kernel> kernels, bool forced,
                           const Budget& budget);

/// The choice that a recipe records. Throws `OtherCut` if it is not one of the packed method's.
Fit<Packing> recall_kernel(const Form& form, std::span<const Var> scope, const Recipe& recipe,
                           const Budget& budget);

/// The parts of the search that the options ask for, or that suit the goal. Throws Error if the
/// options contradict each other.
Setup search_setup(const Model& model, const Options& options, Goal goal);

/// The same with learning, for options that name no strategy.
Setup learning_setup(const Model& model, Options options, Goal goal);

}  // namespace csp::detail
