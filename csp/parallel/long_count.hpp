#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "csp/base/result.hpp"

namespace csp {

/// The processes that share a count, as one of them sees them. Each calls `count` with the same
/// model and options, and all get the same answer. If a call throws, the others must be ended.
/// Only the thread that called `count` uses it.
class Cluster {
 public:
  struct Message {
    unsigned from;
    std::string text;
  };

  virtual ~Cluster() = default;

  /// From 0, which hands out the units and keeps the checkpoint.
  [[nodiscard]] virtual unsigned rank() const = 0;
  [[nodiscard]] virtual unsigned size() const = 0;

  /// Must not wait for the receiver. Messages between two processes must keep their order.
  virtual void send(unsigned to, std::string text) = 0;
  /// Must not wait for a message.
  virtual std::optional<Message> receive() = 0;
};

/// One of several disjoint shares of a count's units.
struct Part {
  /// From 1.
  std::uint64_t number = 1;
  std::uint64_t of = 1;
  bool operator==(const Part&) const = default;
};

/// For a count that takes too long for one process or one sitting. It goes with neither a limit on
/// steps nor an observer.
struct LongCount {
  /// A file that records the finished units. It is replaced in one step, at intervals and when the
  /// count ends or is stopped. If it exists, the count resumes from it; if it is damaged or belongs
  /// to another count, it is left alone and Error is thrown.
  std::string checkpoint;
  std::chrono::duration<double> interval{10};
  /// A part of several needs a checkpoint of its own, for `merge_parts`.
  Part part;
  /// It must outlive the count.
  Cluster* cluster = nullptr;
  /// If not 0: times about this many units on one thread, and gives a forecast in place of a count.
  std::uint64_t sample = 0;

  /// A checkpoint knows its model by the constraints' parts and by the truth tables of those that
  /// have none. If these tables are too large to list, more than 2^24 values in all, the model
  /// needs an identity: any text that changes whenever its data does.
  std::string identity;
  /// Multiplies the count, for a caller that has counted a share of its problem in another way.
  Count multiplier = 1;
};

/// The count that the finished checkpoints of all its parts add up to. Throws Error if a part is
/// missing, doubled, unfinished, damaged or of another count.
Count merge_parts(std::span<const std::string> checkpoints);

}  // namespace csp
