#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "csp/relaxation/detail/linear_program.hpp"

namespace csp::detail {

/// Some rows of a linear program, in COIN-OR Clp. A column enters with its first row, and until
/// then lies at its cheaper bound. Nothing that it returns is trusted.
class Simplex {
 public:
  enum class Outcome : std::uint8_t { optimal, infeasible, unfinished };

  /// Whether Clp is installed. It is loaded on first use: with LAPACK behind it, it would slow the
  /// start of every run.
  static bool available();

  /// The program must outlive it. It minimises, with a cost for each column.
  Simplex(const LinearProgram& program, std::vector<double> costs);

  /// The rows in use, by their numbers in the program.
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return rows_; }
  [[nodiscard]] std::size_t size() const { return rows_.size() + columns_.size() + entries_ / 8; }
  void add_rows(std::span<const std::uint32_t> rows);
  /// Drops the inequalities that have room to spare, and returns them.
  std::vector<std::uint32_t> drop_slack_rows();

  /// Goes on from the last basis, within these bounds of all columns. Adds to `iterations`.
  Outcome solve(std::span<const Interval> bounds, int most_iterations, std::uint64_t& iterations);

  /// How much the cost rises within a few iterations, if a column is kept to a range. It leaves the
  /// last solution and its basis as they are. Adds to `iterations`.
  double probe(std::uint32_t column, Interval range, std::uint64_t& iterations);

  /// Of all columns.
  [[nodiscard]] std::span<const double> values() const { return values_; }
  [[nodiscard]] double cost() const;
  /// For each row in use, what to multiply it by. Their sum bounds the cost or, with one sign or
  /// the other, shows that the rows are infeasible. It may be empty.
  [[nodiscard]] std::vector<double> multipliers(Outcome outcome) const;

 private:
  static constexpr int outside = -1;

  const LinearProgram& program_;
  std::vector<double> costs_;
  std::unique_ptr<void, void (*)(void*)> clp_;
  std::vector<std::uint32_t> rows_;
  /// Each row is divided by its largest factor.
  std::vector<double> scales_;
  std::size_t entries_ = 0;
  std::vector<std::uint32_t> columns_;
  /// Each column's place among those, or `outside`.
  std::vector<int> places_;
  std::vector<double> values_;
};

}  // namespace csp::detail
