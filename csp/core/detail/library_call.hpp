#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "csp/core/call.hpp"

namespace csp::detail {

/// Marks a constraint whose call means what the library's function of that name does.
class LibraryConstraint : public Constraint {};

/// A call that a method may reason from. A user's constraint has none, and so no name here: its own
/// call may use one of the library's names for something else.
class LibraryCall {
 public:
  explicit LibraryCall(const Constraint& constraint) {
    if (dynamic_cast<const LibraryConstraint*>(&constraint)) call_ = constraint.as_call();
  }

  [[nodiscard]] const std::string& name() const { return call_.name; }
  [[nodiscard]] bool is(std::string_view name) const { return call_.name == name; }
  [[nodiscard]] bool is_sum() const { return call_.name.starts_with("sum_"); }
  [[nodiscard]] bool is_conditional() const { return is("implies") || is("iff"); }
  [[nodiscard]] std::size_t size() const { return call_.arguments.size(); }

  // Each takes the position of an argument of its kind.

  [[nodiscard]] const Operand& operand(std::size_t i) const { return get<Operand>(i); }
  [[nodiscard]] const Atom& atom(std::size_t i) const { return get<Atom>(i); }
  [[nodiscard]] const ConstraintPtr& inner(std::size_t i) const { return get<ConstraintPtr>(i); }
  [[nodiscard]] const std::vector<Operand>& list(std::size_t i) const {
    return get<std::vector<Operand>>(i);
  }
  [[nodiscard]] const std::vector<Atom>& atoms(std::size_t i) const {
    return get<std::vector<Atom>>(i);
  }
  [[nodiscard]] const std::vector<Interval>& ranges(std::size_t i) const {
    return get<std::vector<Interval>>(i);
  }

  /// Of a sum: the factors and variables on its left, each variable once, and the number on its
  /// right.
  [[nodiscard]] std::vector<std::pair<Value, Var>> multiples() const {
    std::vector<std::pair<Value, Var>> all;
    all.reserve(list(1).size());
    for (const Operand& x : list(1)) all.emplace_back(list(0)[all.size()].number, x.term->var());
    return all;
  }
  [[nodiscard]] Value bound() const { return operand(2).number; }

 private:
  template <typename Kind>
  [[nodiscard]] const Kind& get(std::size_t i) const {
    return std::get<Kind>(call_.arguments.at(i));
  }

  csp::Call call_;
};

}  // namespace csp::detail
