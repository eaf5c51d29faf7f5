#pragma once

#include <optional>

#include "apps/text/scope.hpp"
#include "apps/text/syntax.hpp"

namespace ferz::text {

/// Adds what statements mean to a problem, in the library's expressions. It throws `Fault`.
class Meaning {
 public:
  explicit Meaning(Problem& problem) : problem_(problem), scope_(problem) {}

  void add(const Statement& statement);
  /// Checks what only the whole file can show.
  void finish() const;

 private:
  /// A number or a symbol.
  struct Typed {
    csp::Expression value;
    bool symbolic = false;
  };

  void declare(const Statement& statement);
  /// A constraint that must hold may be a global one, and its conjuncts are constraints each.
  void require(const Node& node, std::vector<csp::ConstraintPtr>& out);
  csp::ConstraintPtr table(const Node& tuple, const Node& rows);

  Typed value(const Node& node);
  csp::Expression number(const Node& node);
  csp::Value constant(const Node& node, bool symbolic = false);
  /// Of one type.
  csp::Array alike(const std::vector<Node>& nodes);
  csp::Expression arithmetic(const Node& node);
  csp::Expression call(const Node& node);

  csp::Comparison truth(const Node& node);
  csp::Comparison connective(const Node& node);
  csp::Comparison compare(const Node& left, const Token& sign, const Node& right);
  csp::Comparison member(const Node& item, const Node& set);
  csp::Comparison differences(const Node& node);
  void spend(const Node& node, std::size_t parts = 1);

  Problem& problem_;
  Scope scope_;
  /// Some forms mean an operand more than once, which nesting would multiply without end.
  std::size_t parts_ = 0;
  /// Symbols are in the order in which they first come, which every list of them must then keep.
  std::optional<Token> ordering_;
  std::optional<Token> out_of_order_;
};

}  // namespace ferz::text
