#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "csp/core/constraint.hpp"

namespace csp::detail {

/// Values to try against a constraint's predicate, one for each of its distinct variables.
class Tuple {
 public:
  explicit Tuple(const Constraint& constraint) : constraint_(&constraint) {
    std::unordered_map<std::uint32_t, std::size_t> seen;
    for (const Var var : constraint.variables()) {
      const auto [entry, is_new] = seen.try_emplace(var.index(), variables_.size());
      if (is_new) variables_.push_back(var);
      source_.push_back(entry->second);
    }
    values_.resize(variables_.size());
    arguments_.resize(source_.size());
  }

  [[nodiscard]] const std::vector<Var>& variables() const { return variables_; }

  Value& operator[](std::size_t position) { return values_[position]; }

  [[nodiscard]] bool holds() {
    for (std::size_t i = 0; i < source_.size(); ++i) arguments_[i] = values_[source_[i]];
    return constraint_->holds(arguments_);
  }

  /// The same, counted as a check.
  [[nodiscard]] bool holds(Store& store) {
    store.count_checks();
    return holds();
  }

 private:
  const Constraint* constraint_;
  std::vector<Var> variables_;
  std::vector<std::size_t> source_;
  std::vector<Value> values_;
  std::vector<Value> arguments_;
};

}  // namespace csp::detail
