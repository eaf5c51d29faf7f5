// `ferz` on every process of an MPI job. They share a count, and anything else is left to the
// first.

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "apps/ferz/cluster.hpp"
#include "apps/ferz/console.hpp"
#include "apps/ferz/program.hpp"
#include "apps/mpi/world.hpp"
#include "problems/common/detail/output.hpp"

namespace {

/// Sends the process's output nowhere, and returns a descriptor for what was its standard error.
int fall_silent() {
  const int errors = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  return errors;
}

}  // namespace

int main(int argc, char** argv) {
  using ferz::cli::Exit;
  ferz::mpi::World world(argc, argv);
  const auto has = [&](std::string_view word) {
    return std::find(argv + 1, argv + argc, word) != argv + argc;
  };
  const bool leads = world.rank() == 0;
  const int errors = leads ? STDERR_FILENO : fall_silent();
  ferz::cli::join_cluster(world);
  // The batch system and mpirun may each send one, and the second must not cut the saving short.
  ferz::cli::outlast_repeated_interrupts();

  const int status = ferz::cli::run_program(argc, argv, [&](std::string_view message) {
    if (leads) {
      ferz::cli::say(message);
    } else {
      // Most errors strike all processes alike. Then the first reports it, and ends this one.
      std::this_thread::sleep_for(std::chrono::seconds(5));
      ferz::write_all(errors, fmt::format("ferz: process {}: {}\n", world.rank(), message));
    }
    if (world.size() > 1) ferz::mpi::World::abort(static_cast<int>(Exit::bad_input));
  });
  if (leads && has("--stats") && world.received() > 0) {
    ferz::write_all(errors, fmt::format("processes: {}\nmessages: {}\nmessage_seconds: {:.6f}\n",
                                        world.size(), world.received(), world.busy_seconds()));
  }
  return leads ? status : static_cast<int>(Exit::answered);
}
