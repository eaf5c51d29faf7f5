#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "csp/base/variable.hpp"

namespace ferz::flatzinc {

/// Ascending, and neither empty nor touching.
using Ranges = std::vector<csp::Interval>;

struct Compound;

/// An expression, with each name replaced by what it stands for.
struct Expr {
  enum class Kind : std::uint8_t { integer, boolean, variable, set, array, call, real, text };

  Kind kind = Kind::integer;
  /// The number, or the variable's position.
  csp::Value value = 0;
  /// For a set, an array or a call.
  std::shared_ptr<const Compound> parts;
};

struct Compound {
  std::string name;
  std::vector<Expr> items;
  Ranges ranges;
};

Expr compound(Expr::Kind kind, Compound parts);

struct Variable {
  /// Absent if it was declared as any integer.
  std::shared_ptr<const Compound> domain;
  bool boolean = false;
  bool introduced = false;

  [[nodiscard]] bool open() const { return !domain && !boolean; }
};

struct Call {
  std::string name;
  std::vector<Expr> arguments;
  std::size_t line = 0;
  bool wants_domain = false;
  bool wants_bounds = false;

  void annotate(const std::vector<Expr>& annotations);
};

enum class Form : std::uint8_t { plain, reified, implied };

/// The name of a call without `_reif` or `_imp`, and the form that such an ending stands for.
std::pair<std::string_view, Form> split_name(std::string_view name);

struct Shown {
  std::string name;
  /// For an array, the range of each index.
  std::vector<csp::Interval> dimensions;
  std::vector<Expr> items;
  bool boolean = false;
};

/// A FlatZinc file as it stands. What a declaration says beyond a domain has become a constraint.
struct Program {
  std::string file;
  std::vector<Variable> variables;
  std::vector<Call> constraints;
  std::vector<Shown> outputs;
  /// The single variables whose names are their author's.
  std::vector<std::pair<std::string, Expr>> own_names;
  std::optional<Expr> objective;
  bool maximise = false;
  std::vector<Expr> search;
  std::size_t solve_line = 0;

  /// Keeps a single variable's name, unless MiniZinc made it up.
  void note_name(const std::string& name, const Expr& variable);

  /// Nothing if the expression is neither a Boolean nor an integer.
  [[nodiscard]] std::optional<bool> is_boolean(const Expr& expr) const;
};

// The reader's limits.
inline constexpr int max_nesting = 64;
inline constexpr std::size_t max_variables = std::size_t{1} << 24;
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 28;
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 31;

/// Throws Error, with the line, for anything but FlatZinc over integers and Booleans. A file that
/// starts with `{` is FlatZinc JSON.
Program read_program(std::istream& input, const std::string& file);

}  // namespace ferz::flatzinc
