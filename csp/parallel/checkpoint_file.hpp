#pragma once

#include <optional>
#include <string>

#include "csp/parallel/ledger.hpp"

namespace csp::detail {

/// Nothing if there is no such file. Throws Error.
std::optional<Ledger> load_checkpoint(const std::string& path);

/// Replaces the file in one step, so that a failure or a crash leaves the old one whole. It follows
/// a link and keeps the old permissions. Throws Error.
void save_checkpoint(const std::string& path, const Ledger& ledger);

}  // namespace csp::detail
