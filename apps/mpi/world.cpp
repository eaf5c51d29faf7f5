#include "apps/mpi/world.hpp"

#include <utility>

#include "apps/ferz/console.hpp"

namespace ferz::mpi {

World::World(int& argc, char**& argv) {
  int provided = MPI_THREAD_SINGLE;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  if (provided < MPI_THREAD_FUNNELED) {
    cli::say("this MPI library does not allow threads");
    abort(static_cast<int>(cli::Exit::bad_input));
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
}

World::~World() {
  for (Outgoing& outgoing : outgoing_) MPI_Wait(&outgoing.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
}

void World::send(unsigned to, std::string text) {
  // A plain send may wait for its receiver, who may be sending too.
  Outgoing& outgoing = outgoing_.emplace_back(Outgoing{std::move(text)});
  MPI_Isend(outgoing.text.data(), static_cast<int>(outgoing.text.size()), MPI_CHAR,
            static_cast<int>(to), 0, MPI_COMM_WORLD, &outgoing.request);
}

std::optional<csp::Cluster::Message> World::receive() {
  const auto now = Clock::now();
  if (const auto since = std::exchange(busy_since_, std::nullopt)) busy_ += now - *since;
  for (int sent = 1; sent != 0 && !outgoing_.empty();) {
    MPI_Test(&outgoing_.front().request, &sent, MPI_STATUS_IGNORE);
    if (sent != 0) outgoing_.pop_front();
  }

  int waiting = 0;
  MPI_Status status;
  // Open MPI takes new messages in only after a probe has failed, so it is asked twice.
  for (int attempt = 0; attempt < 2 && waiting == 0; ++attempt) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
  }
  if (waiting == 0) return std::nullopt;
  int length = 0;
  MPI_Get_count(&status, MPI_CHAR, &length);
  Message message{static_cast<unsigned>(status.MPI_SOURCE),
                  std::string(static_cast<std::size_t>(length), '\0')};
  MPI_Recv(message.text.data(), length, MPI_CHAR, status.MPI_SOURCE, 0, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  ++received_;
  busy_since_ = now;
  return message;
}

}  // namespace ferz::mpi
