#pragma once

#include <istream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "apps/flatzinc/open_integers.hpp"
#include "csp/csp.hpp"

namespace ferz::flatzinc {

/// A FlatZinc file as a model, with what it says about search and output.
struct Problem {
  struct Printed {
    /// The text before and after the values.
    std::string opening;
    std::string closing;
    std::vector<csp::Operand> values;
    bool boolean = false;
  };

  csp::Model model;
  /// From the search annotations or, where there are none, the variables that were not introduced.
  std::vector<csp::Phase> phases;
  bool annotated = false;
  bool restarts = false;
  /// The variables of the output, if there are others. Solutions differ only in these.
  std::optional<std::vector<csp::Var>> distinct;
  std::vector<Printed> output;
  /// Absent if all integers were declared with bounds.
  std::optional<OpenIntegers> open_integers;
  /// Of the named variables, which come first: how the values of an enum or a Boolean are written.
  std::vector<std::map<csp::Value, std::string>> symbols;
  /// For standard error.
  std::vector<std::string> warnings;

  /// The assignments of the output variables, one to a line.
  [[nodiscard]] std::string format(const csp::Solution& solution) const;
};

/// Throws Error with the line. With an `output_model`, even an empty one, the model keeps the
/// author's variables and names, as `name_variables` says.
Problem read_problem(std::istream& input, const std::string& file,
                     std::optional<std::string_view> output_model = std::nullopt);

}  // namespace ferz::flatzinc
