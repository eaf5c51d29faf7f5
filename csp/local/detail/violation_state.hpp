#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "csp/base/detail/lists.hpp"
#include "csp/local/detail/violation_network.hpp"

namespace csp::detail::violation {

/// A new value for a variable that no row defines.
struct Jump {
  std::uint32_t var;
  Value value;
};

/// A value for each variable of a network, and the violation and weight of each row. Jumps are
/// made on trial, one upon another, and then undone or committed.
class State {
 public:
  /// How far the trial had come.
  struct Mark {
    std::size_t jumps = 0;
    std::size_t rows = 0;
  };

  /// A row as it was before a jump.
  struct Saved {
    Wide total;
    double violation;
    std::uint32_t row;
  };

  explicit State(Network network);

  /// Takes values for the first variables, and works out all that depends on them.
  void load(std::span<const Value> values);
  /// Changes the constant of a sum that defines nothing. No trial may be open.
  void set_constant(std::uint32_t row, Wide constant);

  /// Returns the change in the sum of the weighted violations.
  double apply(Jump jump);
  [[nodiscard]] Mark mark() const { return {old_values_.size(), old_rows_.size()}; }
  void undo(Mark mark);
  void commit();
  /// What the open trial has touched.
  [[nodiscard]] std::span<const Saved> touched() const { return old_rows_; }

  [[nodiscard]] const Network& network() const { return net_; }
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  [[nodiscard]] Value value(Slot slot) const { return values_[slot.var] + slot.offset; }
  /// Of a sum, with its constant.
  [[nodiscard]] Wide total(std::uint32_t row) const { return live_[row].total; }
  [[nodiscard]] double violation(std::uint32_t row) const { return live_[row].violation; }
  [[nodiscard]] double& weight(std::uint32_t row) { return live_[row].weight; }
  /// As of the last commit.
  [[nodiscard]] std::span<const std::uint32_t> violated() const { return violated_; }

  /// What a function gives for its arguments, if it is defined there.
  [[nodiscard]] std::optional<Value> result(const Row& row);

  struct Overload {
    /// The demand above the capacity, summed over time.
    double area = 0;
    /// When it is first too much.
    Value time = 0;
  };
  [[nodiscard]] Overload overload(const Row& cumulative);

  /// In units of about 10 ns.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  void charge(std::uint64_t work) { work_ += work; }

 private:
  /// A summand, as its variable sees it. Any other place in a row has the factor 0.
  struct Edge {
    Value value;
    Value factor;
    std::uint32_t row;
  };

  /// All that a jump needs of a plain sum, so that it need not read the row.
  struct Live {
    Wide total = 0;
    double violation = 0;
    double weight = 1;
    /// In `violated_`.
    std::uint32_t position = nobody;
    Kind kind = Kind::opaque;
    bool plain = false;
    bool defines = false;
    bool touched = false;
  };

  void assign(std::uint32_t var, Value value);
  void touch(std::uint32_t row, Wide change);
  void file(std::uint32_t row);

  [[nodiscard]] Value output_of(std::uint32_t row);
  [[nodiscard]] double measure(std::uint32_t row);
  /// How far the row is from holding, whatever its guard says.
  [[nodiscard]] double distance(std::uint32_t row);
  [[nodiscard]] double distance_to_table(const Row& row);
  [[nodiscard]] double distance_to_circuit(const Row& row);

  Network net_;
  /// By what the summand is of. Those of atoms are in order of value.
  ByVariable<Edge> linear_;
  ByVariable<Edge> equal_;
  ByVariable<Edge> at_least_;
  std::vector<Value> values_;
  std::vector<Live> live_;
  std::vector<std::uint32_t> violated_;
  std::vector<Jump> old_values_;
  std::vector<Saved> old_rows_;
  /// A heap of the defining rows that a jump has yet to bring up to date.
  std::vector<std::uint32_t> stale_;
  std::vector<Value> scratch_;
  std::vector<std::pair<Value, Value>> events_;
  std::uint64_t work_ = 0;
};

}  // namespace csp::detail::violation
