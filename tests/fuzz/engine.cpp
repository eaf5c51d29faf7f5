// The readers of checkpoints, of FlatZinc and of problems as text.

#include <cstdlib>

#include "apps/flatzinc/problem.hpp"
#include "apps/text/problem.hpp"
#include "csp/base/error.hpp"
#include "csp/parallel/detail/checkpoint.hpp"
#include "tests/fuzz/readers.hpp"

namespace fuzz {
namespace {

/// What is read must be written and read back unchanged. A text with a checksum line gets the right
/// checksum, which no fuzzer would find.
void checkpoint(Files& files) {
  std::string text = files.rest();
  if (const auto last = text.rfind("checksum "); last != std::string::npos) {
    text.resize(last);
    csp::detail::Digest digest;
    digest.add_bytes(text);
    text += fmt::format("checksum {:016x}\n", digest.value());
  }
  const auto ledger = csp::detail::parse_checkpoint(text, "fuzz");
  const std::string written = format_checkpoint(ledger);
  try {
    const auto again = csp::detail::parse_checkpoint(written, "fuzz");
    if (format_checkpoint(again) != written || again.total() != ledger.total()) std::abort();
  } catch (const csp::Error&) {
    std::abort();
  }
}

/// What is read must be a model that can be searched.
void flatzinc(Files& files) {
  // After a form feed comes an output model.
  const auto end = files.rest().find('\f');
  std::istringstream input(files.rest().substr(0, end));
  const auto problem = end == std::string::npos ? ferz::flatzinc::read_problem(input, "fuzz")
                                                : ferz::flatzinc::read_problem(
                                                      input, "fuzz", files.rest().substr(end + 1));
  const auto result = csp::solve(
      problem.model,
      {.threads = 1, .limits = {std::chrono::milliseconds(20), 50}, .phases = problem.phases});
  if (!result.solution) return;
  static_cast<void>(problem.format(*result.solution));
  for (const auto& constraint : problem.model.constraints()) {
    if (!constraint->holds(result.solution->values(constraint->variables()))) std::abort();
  }
}

/// A solution of the flat model must keep each line as it was written.
void plain_text(Files& files) {
  using Form = ferz::text::Problem::Form;
  const auto problem = ferz::text::read_problem(files.required());
  const auto result = csp::solve(problem.model(Form::flat, true),
                                 {.threads = 1, .limits = {std::chrono::milliseconds(20), 50}});
  if (!result.solution) return;
  const csp::Model written = problem.model(Form::as_written, false);
  for (const auto& constraint : written.constraints()) {
    if (!constraint->holds(result.solution->values(constraint->variables()))) std::abort();
  }
}

}  // namespace

Readers engine_readers() {
  return {{"checkpoint", checkpoint}, {"flatzinc", flatzinc}, {"text", plain_text}};
}

}  // namespace fuzz
