// A libFuzzer target: any bytes are refused with an Error, or give a model that can be searched.

#include <sstream>

#include "apps/flatzinc/problem.hpp"
#include "problems/common/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream input(std::string(data, data + size));
  try {
    const auto problem = ferz::flatzinc::read_problem(input, "fuzz");
    const auto result = csp::solve(
        problem.model,
        {.threads = 1, .limits = {std::chrono::milliseconds(20), 50}, .phases = problem.phases});
    if (!result.solution) return 0;
    static_cast<void>(problem.format(*result.solution));
    for (const auto& constraint : problem.model.constraints()) {
      if (!constraint->holds(result.solution->values(constraint->variables()))) std::abort();
    }
  } catch (const ferz::Error&) {
    return 0;
  }
  return 0;
}
