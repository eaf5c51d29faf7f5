#include "csp/base/result.hpp"

#include <algorithm>

namespace csp {

std::string_view name(Method method) {
  switch (method) {
    case Method::automatic:
      return "auto";
    case Method::search:
      return "search";
    case Method::packed:
      return "packed";
    case Method::local:
      return "local";
  }
  return {};
}

std::string_view name(Status status) {
  switch (status) {
    case Status::solved:
      return "solved";
    case Status::optimal:
      return "optimal";
    case Status::infeasible:
      return "infeasible";
    case Status::unknown:
      return "unknown";
  }
  return {};
}

Stats& Stats::operator+=(const Stats& other) {
  const auto add = [](auto& total, const auto& part) {
    if (part) total = total.value_or(0) + *part;
  };
  add(nodes, other.nodes);
  add(failures, other.failures);
  add(checks, other.checks);
  add(moves, other.moves);
  add(revisions, other.revisions);
  seconds += other.seconds;
  symmetries = std::max(symmetries, other.symmetries);
  if (!other.kernel.empty()) {
    method = other.method;
    kernel = other.kernel;
  }
  return *this;
}

}  // namespace csp
