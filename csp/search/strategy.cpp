#include "csp/search/strategy.hpp"

#include <fmt/ranges.h>

#include <algorithm>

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

struct Algorithm {
  std::string name;
  Propagators (*propagators)(const Model&);
  /// Such an algorithm runs only before the search.
  Model (*tighten)(const Model&, const Budget&, Stats&) = nullptr;
};

std::vector<Algorithm> algorithms() {
  using namespace detail;  // NOLINT(google-build-using-namespace)
  return {{"ac1", ac1},
          {"ac3", ac3},
          {"ac4", ac4},
          {"ac2001", ac2001},
          {"ac3rm", ac3rm},
          {"maxrpc", max_rpc},
          {"sac", singleton_arc_consistency},
          {"pc", ac3, path_consistent}};
}

Strategy listed_strategy(std::string_view name) {
  try {
    return find_named(strategies(), "strategy", name);
  } catch (const Error& error) {
    throw Error(fmt::format("{}, lds, min-conflicts, or a consistency algorithm: {}", error.what(),
                            fmt::join(consistency_algorithms(), ", ")));
  }
}

/// A listed strategy, perhaps after the name of an algorithm.
Strategy with_algorithm(std::string_view name) {
  const auto joint = std::min(name.find_first_of("+-"), name.size());
  for (const Algorithm& algorithm : algorithms()) {
    if (algorithm.name != name.substr(0, joint)) continue;
    const bool alone = joint == name.size();
    Strategy result = alone ? listed_strategy("bt") : with_algorithm(name.substr(joint + 1));
    if (alone ? algorithm.tighten != nullptr : name[joint] == '+') {
      if (result.before_search) throw Error("only one algorithm can run before the search");
      result.before_search = algorithm.propagators;
      result.tighten = algorithm.tighten;
    } else if (algorithm.tighten != nullptr) {
      throw Error(fmt::format("{0} runs only before the search, as in {0}+fc", algorithm.name));
    } else {
      result.look_ahead = algorithm.propagators;
    }
    return result;
  }
  return listed_strategy(name);
}

Strategy with_traversal(std::string_view name) {
  const auto joint = name.rfind('+');
  const bool alone = joint == std::string_view::npos;
  const std::string_view last = alone ? name : name.substr(joint + 1);
  const auto rest = [&](std::string_view usual, Traversal traversal) {
    Strategy result = with_algorithm(alone ? usual : name.substr(0, joint));
    result.traversal = traversal;
    return result;
  };
  if (last == "lds") return rest("fc", Traversal::limited_discrepancy);
  if (last == "restarts") return rest("fc", Traversal::restarts);
  if (name == "min-conflicts") return rest("bt", Traversal::min_conflicts);
  return with_algorithm(name);
}

}  // namespace

std::vector<std::string> consistency_algorithms() {
  std::vector<std::string> names;
  for (const Algorithm& algorithm : algorithms()) names.push_back(algorithm.name);
  return names;
}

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

Strategy strategy(std::string_view name) {
  constexpr std::size_t longest = 100;
  Strategy result = with_traversal(name.substr(0, longest));
  result.name = name;
  return result;
}

VarOrder var_order(std::string_view name) {
  return find_named(var_orders(), "variable order", name);
}

ValueOrder value_order(std::string_view name) {
  return find_named(value_orders(), "value order", name);
}

}  // namespace csp
