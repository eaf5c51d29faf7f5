#pragma once

#include <mpi.h>

#include <chrono>
#include <cstdint>
#include <list>
#include <optional>
#include <string>

#include "csp/parallel/long_count.hpp"

namespace ferz::mpi {

/// All the processes of an MPI job. A failed call of MPI ends the job, as it does by default.
class World final : public csp::Cluster {
 public:
  /// Starts MPI. Only the thread that makes it may use it.
  World(int& argc, char**& argv);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  /// Waits for the other processes.
  ~World() override;

  [[nodiscard]] unsigned rank() const override { return static_cast<unsigned>(rank_); }
  [[nodiscard]] unsigned size() const override { return static_cast<unsigned>(size_); }
  void send(unsigned to, std::string text) override;
  std::optional<Message> receive() override;

  /// Ends every process of the job.
  static void abort(int status) { MPI_Abort(MPI_COMM_WORLD, status); }

  [[nodiscard]] std::uint64_t received() const { return received_; }
  /// The time from taking each message to looking for the next, which includes the answer.
  [[nodiscard]] double busy_seconds() const { return busy_.count(); }

 private:
  using Clock = std::chrono::steady_clock;

  /// MPI reads the text until the request is complete.
  struct Outgoing {
    std::string text;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  int rank_ = 0;
  int size_ = 1;
  std::list<Outgoing> outgoing_;
  std::uint64_t received_ = 0;
  std::optional<Clock::time_point> busy_since_;
  std::chrono::duration<double> busy_{};
};

}  // namespace ferz::mpi
