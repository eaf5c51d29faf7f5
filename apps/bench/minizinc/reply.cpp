#include "apps/bench/minizinc/reply.hpp"

#include <fmt/format.h>

#include <utility>

#include "apps/bench/measure.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::bench {

Reply ask(const std::string& command, const std::string& files, int seconds) {
  const auto run = measure(fmt::format("{} --output-mode dzn --output-objective --time-limit {} {} "
                                       "2>/dev/null || echo =====ERROR=====",
                                       command, 1000 * seconds, files),
                           1, false);
  Reply reply{.seconds = run.seconds};
  std::string data;
  std::string objective;
  for (const auto line : split(run.output, "\n")) {
    if (line == "----------") {
      reply = {objective.empty() ? "sat" : "feasible", std::exchange(data, {}), objective,
               run.seconds};
    } else if (line == "==========") {
      if (!objective.empty()) reply.status = "optimal";
    } else if (line == "=====UNSATISFIABLE=====" || line == "=====ERROR=====") {
      reply.status = line == "=====ERROR=====" ? "error" : "unsat";
    } else if (line.starts_with("_objective = ")) {
      objective = split(line, " ;").back();
    } else {
      data += fmt::format("{}\n", line);
    }
  }
  return reply;
}

}  // namespace ferz::bench
