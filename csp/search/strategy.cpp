#include "csp/search/strategy.hpp"

#include <fmt/ranges.h>

#include "csp/search/detail/textbook.hpp"

namespace csp {
namespace {

auto own_propagators(Consistency consistency) {
  return [consistency](const Model& model) {
    Propagators propagators;
    for (const auto& constraint : model.constraints()) constraint->post(consistency, propagators);
    return propagators;
  };
}

template <typename Part>
Part find_named(const std::vector<Part>& parts, std::string_view kind, std::string_view name) {
  std::vector<std::string_view> known;
  for (const Part& part : parts) {
    if (part.name == name) return part;
    known.push_back(part.name);
  }
  throw Error(fmt::format("unknown {} '{}': choose from {}", kind, name, fmt::join(known, ", ")));
}

}  // namespace

std::vector<Strategy> strategies() {
  using namespace detail;  // NOLINT(google-build-using-namespace)
  return {
      {"generate", generate_and_test},
      {"bt", backward_checking},
      {"bm", backmarking},
      {"bj", backward_checking, LookBack::backjump},
      {"cbj", backward_checking, LookBack::conflict_directed},
      {"fc", forward_checking},
      {"fc-cbj", forward_checking, LookBack::conflict_directed},
      {"mac", arc_consistency},
      {"bounds", own_propagators(Consistency::bounds)},
      {"gac", own_propagators(Consistency::domain)},
      {"default", own_propagators(Consistency::automatic), LookBack::chronological,
       Branching::two_way},
      {"learn", own_propagators(Consistency::automatic), LookBack::learning, Branching::two_way},
  };
}

Strategy strategy(std::string_view name) { return find_named(strategies(), "strategy", name); }

VarOrder var_order(std::string_view name) {
  return find_named(var_orders(), "variable order", name);
}

ValueOrder value_order(std::string_view name) {
  return find_named(value_orders(), "value order", name);
}

}  // namespace csp
