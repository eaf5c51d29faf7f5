#pragma once

#include <optional>
#include <string>

#include "csp/parallel/detail/ledger.hpp"

namespace csp::detail {

/// Nothing if there is no such file. Throws Error.
std::optional<Ledger> load_checkpoint(const std::string& path);

/// A failure or a crash leaves the old file whole. Throws Error.
void save_checkpoint(const std::string& path, const Ledger& ledger);

}  // namespace csp::detail
