#pragma once

#include <vector>

#include "apps/flatzinc/variables.hpp"

namespace ferz::flatzinc {

/// The arguments of a call, each read as the kind that the predicate takes there. Another kind
/// throws csp::Error.
class Arguments {
 public:
  Arguments(const Call& call, Variables& variables) : call_(call), variables_(variables) {}

  [[nodiscard]] const Call& call() const { return call_; }
  [[nodiscard]] Variables& variables() const { return variables_; }
  const Expr& operator[](std::size_t i) const { return call_.arguments.at(i); }

  [[nodiscard]] csp::Term term(std::size_t i) const { return variables_.term((*this)[i]); }
  [[nodiscard]] csp::Operand operand(std::size_t i) const { return variables_.operand((*this)[i]); }
  [[nodiscard]] csp::Linear linear(std::size_t i) const { return variables_.linear((*this)[i]); }
  [[nodiscard]] csp::Atom atom(std::size_t i) const { return variables_.atom((*this)[i]); }
  [[nodiscard]] csp::Value number(std::size_t i) const { return fixed((*this)[i]); }

  [[nodiscard]] const Ranges& set(std::size_t i) const {
    if ((*this)[i].kind != Expr::Kind::set) throw csp::Error("expected a set of integers");
    return (*this)[i].parts->ranges;
  }

  [[nodiscard]] const std::vector<Expr>& items(std::size_t i) const {
    if ((*this)[i].kind != Expr::Kind::array) throw csp::Error("expected an array");
    return (*this)[i].parts->items;
  }

  /// With `shift` taken from each.
  [[nodiscard]] csp::Terms terms(std::size_t i, csp::Value shift = 0) const {
    return each(i, [&](const Expr& item) { return variables_.term(item) - shift; });
  }
  [[nodiscard]] std::vector<csp::Operand> operands(std::size_t i) const {
    return each(i, [&](const Expr& item) { return variables_.operand(item); });
  }
  [[nodiscard]] std::vector<csp::Atom> atoms(std::size_t i, bool negated = false) const {
    return each(i, [&](const Expr& item) {
      return negated ? !variables_.atom(item) : variables_.atom(item);
    });
  }
  [[nodiscard]] std::vector<csp::Value> numbers(std::size_t i) const {
    return each(i, [&](const Expr& item) { return fixed(item); });
  }

  /// Requires that two arrays have one length, and returns it.
  [[nodiscard]] std::size_t common_length(std::size_t i, std::size_t j) const {
    if (items(i).size() != items(j).size()) throw csp::Error("two arrays differ in length");
    return items(i).size();
  }

 private:
  [[nodiscard]] csp::Value fixed(const Expr& expr) const {
    const auto value = variables_.constant(expr);
    if (!value) throw csp::Error("expected a number, but found a variable");
    return *value;
  }

  template <typename Read>
  std::vector<std::invoke_result_t<Read, Expr>> each(std::size_t i, const Read& read) const {
    std::vector<std::invoke_result_t<Read, Expr>> all;
    all.reserve(items(i).size());
    for (const Expr& item : items(i)) all.push_back(read(item));
    return all;
  }

  const Call& call_;
  Variables& variables_;
};

}  // namespace ferz::flatzinc
