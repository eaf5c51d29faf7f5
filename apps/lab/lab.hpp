#pragma once

// The whole public interface of the laboratory: studies, their reports, and traces.

// IWYU pragma: begin_exports
#include "apps/lab/report.hpp"
#include "apps/lab/run.hpp"
#include "apps/lab/study.hpp"
#include "apps/lab/trace.hpp"
// IWYU pragma: end_exports
