#pragma once

#include <memory>

#include "csp/packed/detail/cut.hpp"
#include "csp/parallel/detail/count_job.hpp"

namespace csp::detail {

/// Its numbers are the variables in the middle, and the keys in a unit.
inline constexpr std::string_view keys_scheme = "keys";

/// A count by split and join, whose units are runs of keys. With a recipe, the cut must be the one
/// that it names. If the run stops, the job is incomplete.
std::unique_ptr<CountJob> split_join_job(const Form& form, const SymmetryGroup& symmetries,
                                         Masks masks, Cut cut, const Recipe* recipe,
                                         const Run& run);

}  // namespace csp::detail
