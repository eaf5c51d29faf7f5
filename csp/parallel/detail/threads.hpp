#pragma once

#include <cstddef>
#include <functional>

#include "csp/base/detail/run.hpp"

namespace csp::detail {

/// The threads that `Options::threads` asks for. Throws Error for more than a run takes.
unsigned thread_count(unsigned wanted);

/// Runs `work` on up to `threads` threads at once, and waits. An exception stops the run and
/// comes out here.
void on_threads(unsigned threads, Stop& stop, const std::function<void()>& work);

}  // namespace csp::detail
