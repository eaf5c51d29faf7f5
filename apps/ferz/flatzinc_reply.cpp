#include "apps/ferz/flatzinc_reply.hpp"

#include <condition_variable>
#include <cstdlib>
#include <stop_token>
#include <utility>

#include "apps/ferz/status_line.hpp"
#include "problems/common/error.hpp"

namespace ferz::cli {

FlatZincReply::FlatZincReply(Output& output, const std::atomic<bool>& interrupted,
                             std::optional<Clock::time_point> deadline)
    : output_(output),
      interrupted_(interrupted),
      deadline_(deadline),
      watcher_([this](const std::stop_token& token) { watch(token); }) {}

void FlatZincReply::release() {
  if (!held_) return;
  printed_ = true;
  output_.write(*std::exchange(held_, std::nullopt) + "----------\n");
}

void FlatZincReply::print(const std::string& assignments) {
  const std::scoped_lock lock(mutex_);
  held_ = assignments;
  release();
}

void FlatZincReply::hold(std::string assignments) {
  const std::scoped_lock lock(mutex_);
  held_ = std::move(assignments);
}

void FlatZincReply::finish(std::string_view lines) {
  const std::scoped_lock lock(mutex_);
  finished_ = true;
  release();
  output_.write(lines);
  output_.flush();
}

void FlatZincReply::watch(const std::stop_token& token) {
  using std::chrono::milliseconds;
  std::condition_variable_any pause;
  std::optional<Clock::time_point> end;
  std::unique_lock lock(mutex_);
  try {
    while (!pause.wait_for(lock, token, milliseconds(10), [&] { return token.stop_requested(); })) {
      const auto now = Clock::now();
      if (!end && (interrupted_ || (deadline_ && now >= *deadline_))) end = now + milliseconds(200);
      if (end) release();
      const bool late = end && now >= *end;
      if (late && !printed_ && !finished_) output_.write("=====UNKNOWN=====\n");
      output_.flush();
      if (!late) continue;
      show_status({});
      std::_Exit(static_cast<int>(Exit::answered));
    }
  } catch (const ClosedPipe&) {
    std::_Exit(static_cast<int>(Exit::answered));
  } catch (const Error& error) {
    say(error.what());
    std::_Exit(static_cast<int>(Exit::bad_input));
  }
}

}  // namespace ferz::cli
