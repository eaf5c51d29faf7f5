#pragma once

#include <filesystem>
#include <vector>

#include "apps/bench/contest.hpp"

namespace ferz::bench {

/// Draws the suite's entries as SUITE.svg and SUITE-log.svg: each program's time against N. A suite
/// that runs on files has no N, and gets no plot.
void write_plots(const Suite& suite, const std::vector<Entry>& entries,
                 const std::filesystem::path& folder);

}  // namespace ferz::bench
