#pragma once

#include <cstdint>
#include <span>

#include "csp/base/detail/run.hpp"
#include "csp/base/result.hpp"
#include "csp/packed/detail/symmetry.hpp"
#include "csp/parallel/detail/count_job.hpp"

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

/// The count of one component, cut into units. A recipe chooses the kernel; one that is not the
/// packed method's throws `OtherCut`. If the run stops, the job is incomplete.
Fit<std::unique_ptr<CountJob>> packed_job(const Form& form, std::span<const Var> scope,
                                          const SymmetryGroup& symmetries, Kernels kernels,
                                          const Cutting& cutting, const Run& run);

/// Counts the solutions of one component.
Fit<CountResult> packed_count(const Form& form, std::span<const Var> scope,
                              const SymmetryGroup& symmetries, Kernels kernels, const Run& run);

/// Passes each solution on, in lexicographic order.
Fit<CountResult> packed_solutions(const Model& model, const Form& form, Kernels kernels,
                                  const Run& run, const Sink& sink);

}  // namespace csp::detail
