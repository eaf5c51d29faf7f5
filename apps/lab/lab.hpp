#pragma once

// The whole public interface of the laboratory: studies, their reports, plots and traces.

// IWYU pragma: begin_exports
#include "apps/lab/plot.hpp"
#include "apps/lab/report.hpp"
#include "apps/lab/run_csv.hpp"
#include "apps/lab/study.hpp"
#include "apps/lab/trace.hpp"
// IWYU pragma: end_exports
