#pragma once

#include <cstdint>
#include <span>

#include "csp/base/result.hpp"
#include "csp/base/run.hpp"
#include "csp/packed/symmetry.hpp"

namespace csp::detail {

/// Which kernels the packed method may use.
enum class Kernels : std::uint8_t {
  /// Those that promise to beat the search method on this model.
  promising,
  any,
  frontier,
  split_join,
  lanes,
};

/// Counts the solutions of one component.
Fit<CountResult> packed_count(const Form& form, std::span<const Var> scope,
                              const SymmetryGroup& symmetries, Kernels kernels, const Run& run);

/// Passes each solution on, in lexicographic order.
Fit<CountResult> packed_solutions(const Model& model, const Form& form, Kernels kernels,
                                  const Run& run, const Sink& sink);

}  // namespace csp::detail
