#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "csp/base/detail/run.hpp"
#include "csp/base/result.hpp"
#include "csp/packed/detail/cover.hpp"
#include "csp/packed/detail/cut.hpp"
#include "csp/packed/detail/lanes_kernel.hpp"
#include "csp/packed/detail/windows.hpp"
#include "csp/parallel/detail/count_job.hpp"

namespace csp::detail {

/// One component, ready for the kernel whose program it holds: split and join, the frontier, the
/// lanes or the cover. Where lowering has settled the count, or the run has stopped, it holds that
/// result.
struct Packing {
  Masks masks;
  std::variant<CountResult, Cut, Windows, Sweep, Cover> program;
};

/// The count, cut into units. If the run stops, the job is incomplete.
std::unique_ptr<CountJob> packed_job(const Form& form, const SymmetryGroup& symmetries,
                                     const Packing& packing, const Cutting& cutting,
                                     const Run& run);

CountResult packed_count(const Form& form, const SymmetryGroup& symmetries, const Packing& packing,
                         const Run& run);

/// Passes each solution of a whole model on, in lexicographic order. Only the frontier kernel can.
CountResult packed_solutions(const Form& form, const Packing& packing, const Run& run,
                             const Sink& sink);

/// Its numbers are the variables in the middle, and the keys in a unit.
inline constexpr std::string_view keys_scheme = "keys";
/// The same, but each key stands for the solutions that `Leans` give it.
inline constexpr std::string_view leaning_keys_scheme = "leaning-keys";

/// A count by split and join, whose units are runs of keys. With a recipe, the cut must be the one
/// that it names. If the run stops, the job is incomplete.
std::unique_ptr<CountJob> split_join_job(const Form& form, const SymmetryGroup& symmetries,
                                         Masks masks, Cut cut, const Recipe* recipe,
                                         const Run& run);

// The frontier kernel's two uses. The masks must have at least one variable.

/// Its number is the length of the prefixes.
inline constexpr std::string_view frontier_scheme = "orbits-of-prefixes";

/// A count whose units are prefixes, one from each orbit of the symmetries that keep their
/// variables. If the run stops, the job is incomplete.
std::unique_ptr<CountJob> frontier_job(const Masks& masks, Windows windows,
                                       std::vector<MaskSymmetry> symmetries, const Cutting& cutting,
                                       const Budget& budget);

/// Passes each solution on in lexicographic order. `values` holds the variables outside the masks.
CountResult frontier_solutions(const Form& form, const Masks& masks, const Windows& windows,
                               std::vector<Value> values, const Run& run, const Sink& sink);

inline Stats frontier_stats(std::uint64_t nodes) {
  return {.method = Method::packed, .kernel = "frontier", .nodes = nodes};
}

}  // namespace csp::detail
