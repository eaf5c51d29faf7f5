#pragma once

#include <mutex>
#include <string_view>

namespace ferz::cli {

/// Replaces the unfinished line at the end of standard error, which must be a terminal. With no
/// text it wipes the line, if there is one.
void show_status(std::string_view text);

/// Wipes that line if standard output is a terminal too, and keeps it away while the lock is held.
std::unique_lock<std::mutex> make_way_for_output();

}  // namespace ferz::cli
