#pragma once

#include <optional>
#include <string>
#include <vector>

#include "csp/csp.hpp"
#include "problems/common/lines.hpp"

namespace ferz::text {

/// A problem that was written as plain text. docs/reference/problems-as-text.md has the format.
struct Problem {
  struct Variable {
    std::string name;
    csp::Var var;
    /// Ascending, and neither empty nor touching.
    std::vector<csp::Interval> values;
    /// Whether its values stand for `symbols`, from 1.
    bool symbolic = false;
  };

  /// A line of the file, with what it says.
  struct Rule {
    std::size_t line = 0;
    std::string text;
    std::vector<csp::ConstraintPtr> constraints;
  };

  struct Objective {
    std::size_t line = 0;
    std::string text;
    csp::Expression expression;
    bool maximise = false;
  };

  enum class Form : std::uint8_t {
    /// Each inner expression gets a variable, which prunes best.
    flat,
    /// The variables and constraints are the file's own, as a textbook or a trace wants them.
    as_written,
  };

  std::string file;
  /// The variables and their domains, and nothing else.
  csp::Model declared;
  std::vector<Variable> variables;
  std::vector<std::string> symbols;
  std::vector<Rule> rules;
  std::optional<Objective> objective;

  /// Its first variables are `variables`. Throws Error, with the line, for numbers that are too
  /// large.
  [[nodiscard]] csp::Model model(Form form, bool with_objective) const;

  /// A value, or some of them, as the file would have it.
  [[nodiscard]] std::string written(const Variable& variable, csp::Value value) const;
  [[nodiscard]] std::string written(const Variable& variable,
                                    std::span<const csp::Interval> values) const;
};

/// Throws Error with the line and the column.
Problem read_problem(Lines& lines);

}  // namespace ferz::text
