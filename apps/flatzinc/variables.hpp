#pragma once

#include <optional>
#include <vector>

#include "apps/flatzinc/program.hpp"
#include "csp/csp.hpp"

namespace ferz::flatzinc {

/// What each variable of a program is in the model: a number, a view `x + c` that it shares with
/// others or, for a Boolean, an atom. A wrong kind of expression throws csp::Error.
class Variables {
 public:
  Variables(const Program& program, csp::Model& model);

  // First, before `create`:

  /// Makes the variable one of the model's now, whatever is known of it.
  csp::Var keep(std::size_t variable, const std::string& name);
  /// States that `left = right + offset`. Returns false if that takes a constraint after all.
  bool unite(const Expr& left, const Expr& right, csp::Value offset);
  void restrict(const Expr& expr, const Ranges& ranges);

  /// Adds the integer variables to the model, in the program's order. Booleans come on demand.
  void create();

  /// Whether the expression is a Boolean that nothing has used yet.
  [[nodiscard]] bool is_unused(const Expr& expr);
  /// Lets such a Boolean stand for the atom.
  void define(const Expr& boolean, const csp::Atom& atom);

  std::optional<csp::Value> constant(const Expr& expr);
  csp::Term term(const Expr& expr);
  csp::Operand operand(const Expr& expr);
  csp::Linear linear(const Expr& expr);
  csp::Atom atom(const Expr& boolean);
  csp::Atom truth(bool value);

  /// Hints a variable's value, as far as the model can say it without a new variable.
  void hint(const Expr& variable, csp::Value value);

  /// The values that the expression may take.
  Ranges domain(const Expr& expr);

 private:
  /// Variables that differ by constants. Only the earliest has more than a parent and an offset.
  struct Class {
    std::size_t parent;
    csp::Value offset = 0;
    Ranges domain;
    bool boolean = false;
    std::optional<csp::Var> var;
    /// It holds if the class takes the higher of its two values.
    std::optional<csp::Atom> atom;
    bool kept = false;
  };

  /// The earliest of its class, and what to add to that.
  std::pair<Class&, csp::Value> find(const Expr& expr);
  csp::Var variable_of(Class& group, const std::string& name = {});

  const Program& program_;
  csp::Model& model_;
  std::vector<Class> classes_;
  std::optional<csp::Var> zero_;
};

}  // namespace ferz::flatzinc
