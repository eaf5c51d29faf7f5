#pragma once

#include <optional>
#include <vector>

#include "apps/text/tokens.hpp"

namespace ferz::text {

inline constexpr int max_nesting = 100;

/// An expression as it was written.
struct Node {
  enum class Kind : std::uint8_t {
    number,
    name,
    call,
    tuple,
    set,
    minus,
    negation,
    // Operands with operators between them, from those that bind least.
    equivalence,
    implication,
    disjunction,
    conjunction,
    comparison,
    range,
    sum,
    product,
  };

  Kind kind = Kind::number;
  /// The first.
  Token token;
  std::vector<Node> operands;
  /// In lower case. `not in` is one.
  std::vector<Token> operators;
};

struct Statement {
  enum class Kind : std::uint8_t { declaration, constraint, minimise, maximise };

  Kind kind = Kind::constraint;
  /// Of a declaration.
  std::vector<Token> names;
  /// The values, the constraint or the objective, and an excerpt of it.
  Node node;
  std::string text;
};

/// Nothing at the end of the file. It throws `Fault`.
std::optional<Statement> next_statement(Tokens& tokens);

}  // namespace ferz::text
