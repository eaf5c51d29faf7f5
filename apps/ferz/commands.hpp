#pragma once

#include "apps/ferz/settings.hpp"

namespace ferz::cli {

// Each adds its subcommand to the program's arguments.

Command queens_command(CLI::App& program);

}  // namespace ferz::cli
