#pragma once

#include <functional>

#include "apps/ferz/settings.hpp"
#include "apps/lab/trace.hpp"

namespace ferz::cli {

/// Throws now the Error that writing the trace would, where that can be told before a long run.
void check_trace_file(const Settings& settings);

/// Writes the file that `--trace` names, and says on standard error if the trace was cut.
void write_trace(const Settings& settings, const lab::Trace& trace);

/// Calls `run`, which must search `model` with `options`. If `--trace` was given, it first adds an
/// observer to the options, and afterwards writes the file.
Exit traced(const Settings& settings, const std::function<lab::View()>& view,
            const csp::Model& model, csp::Options& options, const std::function<Exit()>& run);

}  // namespace ferz::cli
