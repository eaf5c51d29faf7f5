#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "csp/csp.hpp"

namespace support {

using Values = std::vector<csp::Value>;

/// A model, stated a second time as plain tests on values, which the brute force reads.
class Sample {
 public:
  csp::Model model;
  std::vector<csp::Var> vars;

  void add_var(csp::Value min, csp::Value max);
  /// Variable `indices[i]` plus `offsets[i]` are all different.
  void add_all_different(const std::vector<std::size_t>& indices, const Values& offsets,
                         csp::Consistency consistency = csp::Consistency::automatic);
  void add_unary(std::size_t index, csp::Relation relation, csp::Value value);
  /// `test` reads no variable after number `last`.
  void add(csp::ConstraintPtr constraint, std::size_t last,
           std::function<bool(const Values&)> test);

  /// All solutions, in lexicographic order, by code that shares nothing with the solver.
  [[nodiscard]] std::vector<Values> brute_force() const;

 private:
  void extend(Values& values, std::vector<Values>& found) const;

  std::vector<csp::Interval> domains_;
  std::vector<std::vector<std::function<bool(const Values&)>>> tests_;
};

/// Up to six variables under every kind of constraint.
Sample random_model(std::uint64_t seed);

/// A model that the packed method takes: often a permutation with sloped lines, else any groups.
Sample random_packable_model(std::uint64_t seed);

/// `rows` variables over `columns` values, all different along each of the slopes.
Sample sloped_lines(int rows, int columns, const std::vector<int>& slopes);

/// The eight turns of the board, true or not. Those that leave the board are wrong declarations.
void declare_board_symmetries(Sample& sample, int columns);

/// Sloped lines with the turns of the board declared.
Sample board(int rows, int columns, const std::vector<int>& slopes);
csp::Model queens_of(int n);

/// Cells from 1 to `n`, row by row, all different in each row and column. It declares no symmetry.
csp::Model latin_square(int n);

/// What `csp::solutions` lists, in its order.
std::vector<Values> listed(const csp::Model& model, const csp::Options& options = {});
std::vector<Values> sorted(std::vector<Values> solutions);

}  // namespace support
