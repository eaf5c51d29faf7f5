#pragma once

#include <span>
#include <string>
#include <string_view>

#include "apps/lab/run.hpp"

namespace ferz::lab {

/// A table in plain text. Runs of one strategy and pair of orders on instances of one size are
/// averaged, less those that hit a limit. Throws Error if the runs' sizes measure different things.
std::string table(std::span<const Run> runs);

/// That table and its plots as one page that needs no other file.
std::string html_report(std::span<const Run> runs, std::string_view title = "A study");

/// A header and a row for each run, as `ferz study --csv` writes them and `ferz study plot` reads.
std::string csv(std::span<const Run> runs);

}  // namespace ferz::lab
