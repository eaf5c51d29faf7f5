#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "apps/flatzinc/program.hpp"

namespace ferz::flatzinc {

/// A variable as the author of the MiniZinc model knows it.
struct Named {
  /// Its place in the program.
  std::size_t variable;
  std::string name;
  /// For an enum or a Boolean: how each value is written.
  std::map<csp::Value, std::string> symbols;
};

/// Gives each name a variable of its own. Where MiniZinc has merged two variables, or found the
/// value of one, it adds a variable and an equation to the program. FlatZinc has no enums; they
/// come from the text of the `.ozn` file that MiniZinc writes beside it, which may be empty.
std::vector<Named> name_variables(Program& program, std::string_view output_model);

}  // namespace ferz::flatzinc
