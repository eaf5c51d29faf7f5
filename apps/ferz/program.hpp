#pragma once

#include <functional>
#include <string_view>

namespace ferz::cli {

/// Runs a command line and returns the exit status. An error goes to `fail` first.
int run_program(int argc, char** argv, const std::function<void(std::string_view)>& fail);

}  // namespace ferz::cli
