#pragma once

#include <cstdint>

#include "csp/csp.hpp"

namespace ferz::flatzinc {

/// States small linear equations as tables, which are domain consistent. MiniZinc asks for that
/// where it works out the index of a two-dimensional array.
class EquationTables {
 public:
  /// Adds `zero = 0`, which has a variable. Returns false, and adds nothing, if its table or all
  /// tables together would be too large.
  bool add(csp::Model& model, const csp::Linear& zero);

 private:
  std::uint64_t rows_ = 0;
};

}  // namespace ferz::flatzinc
