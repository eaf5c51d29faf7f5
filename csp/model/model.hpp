#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "csp/base/arguments.hpp"
#include "csp/base/detail/var_registry.hpp"
#include "csp/base/solution.hpp"
#include "csp/core/constraint.hpp"
#include "csp/core/cost.hpp"
#include "csp/core/grid.hpp"
#include "csp/model/matrix.hpp"

namespace csp {
namespace detail {

struct ModelAccess;

template <typename T>
concept Statement = requires(const T& statement) {
  to_constraint(statement);
};

template <typename T>
concept NoConstraint = !Statement<T> && !std::convertible_to<T, ConstraintPtr>;

}  // namespace detail

/// A one-to-one map on choices that takes each solution to a solution. It is called only with
/// values of the declared domains.
using Symmetry = std::function<Choice(Choice)>;

/// The claim that renaming `values` among `vars` in any way takes each solution to a solution.
struct InterchangeableValues {
  std::vector<Var> vars;
  Interval values;
};

/// The term that `solve` minimises or maximises.
struct Objective {
  Term term;
  bool maximise = false;
};

/// A problem as plain data. Solving never changes it, so threads may share it, and a copy may be
/// extended. Every function throws Error for a variable of another model, and for a fraction.
class Model {
 public:
  static constexpr std::int64_t max_variables = std::int64_t{1} << 30;

  /// A variable over `min` to `max`. An empty range leaves the model without a solution. Those of a
  /// list are named `name[0]`, `name[1]` and so on, and those of a matrix from `name[0][0]`.
  Var int_var(detail::Whole min, detail::Whole max, std::string_view name = {});
  std::vector<Var> int_vars(detail::Whole count, detail::Whole min, detail::Whole max,
                            std::string_view name = {});
  Matrix int_matrix(detail::Whole rows, detail::Whole columns, detail::Whole min, detail::Whole max,
                    std::string_view name = {});

  /// A variable over these values, in any order. It adds a `within` for the gaps between them.
  Var int_var(const Numbers& values, std::string_view name = {});

  /// A variable over 0 and 1. The atom `flag == 1` says that it is true.
  Var bool_var(std::string_view name = {}) { return int_var(0, 1, name); }
  std::vector<Var> bool_vars(detail::Whole count, std::string_view name = {}) {
    return int_vars(count, 0, 1, name);
  }

  /// Every solution must satisfy it. One that has expressions in it first adds variables for them,
  /// and may become several constraints, which all get the name.
  void add(ConstraintPtr constraint, std::string_view name = {});

  /// Adds what is written with operators, such as `x != 3` or `x * y <= z || x == 0`.
  void add(const detail::Statement auto& statement, std::string_view name = {}) {
    add(to_constraint(statement), name);
  }
  template <detail::NoConstraint T>
  void add(const T&, std::string_view = {}) = delete;  // It is no statement: compare it.

  /// Adds a constraint that is part of what a candidate is, as "all different" is for a
  /// permutation. It means the same as `add`, but even the textbook strategies never spend a node
  /// on a value that it rules out.
  void add_by_construction(ConstraintPtr constraint);

  /// Declares a generator of the model's symmetries. A method verifies what it uses, so a wrong
  /// declaration costs speed and never gives a wrong answer.
  void add_symmetry(Symmetry symmetry);

  /// Declares values that are only names, such as colours. It is verified too, and replaces an
  /// earlier declaration.
  void set_interchangeable(std::vector<Var> vars, Interval values);

  /// Makes `solve` look for the best solution. Counting and listing ignore the objective.
  void minimise(Term term);
  void maximise(Term term);

  /// The same for any expression, through a variable that equals it.
  template <detail::NoTerm Expression>
  auto minimise(const Expression& expression) -> decltype(term_of(*this, expression), void()) {
    minimise(term_of(*this, expression));
  }
  template <detail::NoTerm Expression>
  auto maximise(const Expression& expression) -> decltype(term_of(*this, expression), void()) {
    maximise(term_of(*this, expression));
  }

  /// Makes `solve` look for the least sum of all cost terms. With an objective too, the sum is
  /// added to one that is minimised, and taken from one that is maximised. Counting and listing
  /// ignore costs.
  void add_cost(CostTermPtr term);

  /// A constraint that may be broken, at a cost of `weight`.
  void add_soft(ConstraintPtr constraint, detail::Whole weight = 1);
  void add_soft(const detail::Statement auto& statement, detail::Whole weight = 1) {
    add_soft(to_constraint(statement), weight);
  }
  template <detail::NoConstraint T>
  void add_soft(const T&, detail::Whole = 1) = delete;  // It is no statement: compare it.

  /// Suggests a value to `solve`, in place of any earlier hint for the variable. Hints may be
  /// partial or wrong. If they are part of a solution, the answer is no worse than that.
  void hint(Term term, detail::Whole value);

  /// Declares that the values are cells of a grid, so that local search moves along its rows and
  /// columns. It changes no answer.
  void set_grid(Grid grid);

  /// The sum of the cost terms, by their definitions.
  [[nodiscard]] Cost cost(const Solution& solution) const;

  // What was stated, in its order. Strategies and orders read it.

  [[nodiscard]] std::size_t variable_count() const { return domains_.size(); }
  [[nodiscard]] std::vector<Var> variables() const;
  [[nodiscard]] std::span<const Interval> domains() const { return domains_; }
  [[nodiscard]] std::span<const ConstraintPtr> constraints() const { return constraints_; }
  [[nodiscard]] bool by_construction(std::size_t constraint) const {
    return by_construction_[constraint];
  }
  [[nodiscard]] std::span<const Symmetry> symmetries() const { return symmetries_; }
  [[nodiscard]] const InterchangeableValues& interchangeable() const { return interchangeable_; }
  [[nodiscard]] const std::optional<Objective>& objective() const { return objective_; }
  [[nodiscard]] std::span<const CostTermPtr> costs() const { return costs_; }
  [[nodiscard]] const std::optional<Grid>& grid() const { return grid_; }
  [[nodiscard]] std::span<const Choice> hints() const { return hints_; }

  /// A variable without a name is called by its index, as `_7`.
  [[nodiscard]] std::string name(Var var) const;
  /// The names that were given, by position. A list ends at the last of them, and the rest is
  /// empty.
  [[nodiscard]] std::span<const std::string> variable_names() const { return variable_names_; }
  [[nodiscard]] std::span<const std::string> constraint_names() const { return constraint_names_; }

 private:
  friend struct detail::ModelAccess;

  detail::VarRegistry registry_;
  std::vector<Interval> domains_;
  std::vector<ConstraintPtr> constraints_;
  std::vector<bool> by_construction_;
  std::vector<Symmetry> symmetries_;
  InterchangeableValues interchangeable_;
  std::optional<Objective> objective_;
  std::vector<CostTermPtr> costs_;
  std::optional<Grid> grid_;
  std::vector<Choice> hints_;
  std::vector<std::string> variable_names_;
  std::vector<std::string> constraint_names_;
  /// The variable of each subexpression, by its operator and operands.
  std::map<std::vector<Value>, Var> subexpressions_;
};

}  // namespace csp
