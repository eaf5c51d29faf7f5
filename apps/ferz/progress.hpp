#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace ferz::cli {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// One line on standard error that shows how a run is going: only on a terminal, and only after a
/// second. It is wiped on destruction.
class Progress {
 public:
  explicit Progress(std::optional<double> time_limit = std::nullopt);

  void set_share(double share);
  /// Such as the best answer so far.
  void set_note(std::string note);

 private:
  void show() const;

  Stopwatch stopwatch_;
  std::optional<double> time_limit_;
  std::mutex mutex_;
  double share_ = 0;
  /// The first share of this stretch, which a resumed count did not earn, and when it came.
  std::optional<double> first_share_;
  double first_seconds_ = 0;
  std::string note_;
  std::jthread ticker_;
};

}  // namespace ferz::cli
