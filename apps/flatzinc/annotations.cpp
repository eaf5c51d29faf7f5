#include "apps/flatzinc/annotations.hpp"

#include <algorithm>
#include <map>

#include "apps/flatzinc/arguments.hpp"

namespace ferz::flatzinc {
namespace {

void warn_ignored(const Expr& annotation, Problem& problem) {
  const auto warning =
      fmt::format("the search annotation {} is ignored",
                  annotation.kind == Expr::Kind::call ? annotation.parts->name : "with no name");
  constexpr std::size_t most_warnings = 10;
  auto& warnings = problem.warnings;
  if (warnings.size() < most_warnings &&
      std::count(warnings.begin(), warnings.end(), warning) == 0) {
    warnings.push_back(warning);
  }
}

template <typename Rule>
Rule rule_for(const Expr& annotation, const std::map<std::string_view, Rule>& rules,
              Problem& problem) {
  if (annotation.kind == Expr::Kind::call && rules.contains(annotation.parts->name)) {
    return rules.at(annotation.parts->name);
  }
  warn_ignored(annotation, problem);
  return {};
}

csp::Phase phase_of(const Arguments& a, Problem& problem) {
  using csp::Pick;
  using csp::Try;
  static const std::map<std::string_view, Pick> picks{
      {"input_order", Pick::first},           {"first_fail", Pick::fewest_values},
      {"anti_first_fail", Pick::most_values}, {"smallest", Pick::least_min},
      {"largest", Pick::greatest_max},        {"occurrence", Pick::most_constraints},
      {"max_regret", Pick::greatest_regret},  {"most_constrained", Pick::most_constrained},
      {"dom_w_deg", Pick::most_failed},       {"random_order", Pick::random}};
  static const std::map<std::string_view, Try> tries{
      {"indomain", Try::min},
      {"indomain_min", Try::min},
      {"indomain_max", Try::max},
      {"indomain_median", Try::median},
      {"indomain_middle", Try::middle},
      {"indomain_random", Try::random},
      {"indomain_split", Try::lower_half},
      {"indomain_reverse_split", Try::upper_half},
      // Splitting meets the values in the same order.
      {"indomain_interval", Try::lower_half},
      {"outdomain_min", Try::not_min},
      {"outdomain_max", Try::not_max}};
  csp::Phase phase{{}, rule_for(a[1], picks, problem), rule_for(a[2], tries, problem)};
  for (const Expr& item : a.items(0)) {
    if (!a.variables().constant(item)) phase.terms.push_back(a.variables().term(item));
  }
  return phase;
}

bool is_list_of_annotations(const Call& call) {
  return (call.name == "seq_search" || call.name == "warm_start_array") &&
         call.arguments.size() == 1;
}

bool is_warm_start(const Call& call) {
  return call.name == "warm_start" && call.arguments.size() == 2;
}

}  // namespace

void read_search(const Expr& annotation, Variables& variables, Problem& problem) {
  if (annotation.kind != Expr::Kind::call) return warn_ignored(annotation, problem);
  const Call call{annotation.parts->name, annotation.parts->items};
  const Arguments arguments(call, variables);
  if (is_list_of_annotations(call)) {
    for (const Expr& step : arguments.items(0)) read_search(step, variables, problem);
  } else if ((call.name == "int_search" || call.name == "bool_search") &&
             call.arguments.size() >= 3) {
    auto phase = phase_of(arguments, problem);
    if (!phase.terms.empty()) problem.phases.push_back(std::move(phase));
  } else if (call.name.starts_with("restart_")) {
    problem.restarts = call.name != "restart_none";
  } else if (!is_warm_start(call)) {
    warn_ignored(annotation, problem);
  }
}

void read_warm_starts(const Expr& annotation, Variables& variables) {
  if (annotation.kind != Expr::Kind::call) return;
  const Call call{annotation.parts->name, annotation.parts->items};
  const Arguments arguments(call, variables);
  if (is_list_of_annotations(call)) {
    for (const Expr& item : arguments.items(0)) read_warm_starts(item, variables);
  } else if (is_warm_start(call)) {
    const auto& items = arguments.items(0);
    const auto& values = arguments.items(1);
    // MiniZinc lets the values be fewer than the variables.
    for (std::size_t i = 0; i < std::min(items.size(), values.size()); ++i) {
      if (items[i].kind != Expr::Kind::variable) continue;
      if (const auto value = variables.constant(values[i])) variables.hint(items[i], *value);
    }
  }
}

}  // namespace ferz::flatzinc
