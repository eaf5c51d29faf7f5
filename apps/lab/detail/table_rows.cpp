#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "apps/lab/detail/summary.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::lab::detail {
namespace {

std::string with_commas(double value) {
  std::string digits = fmt::format("{:.0f}", value);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) {
    digits.insert(static_cast<std::size_t>(at), 1, ',');
  }
  return digits;
}

std::string count_text(double value, bool estimated) {
  if (estimated) return "~" + (value < 1e6 ? with_commas(value) : fmt::format("{:.3g}", value));
  return value < 10 && value != std::round(value) ? fmt::format("{:.1f}", value)
                                                  : with_commas(value);
}

std::string prefix_of(const Mean& mean) { return mean.at_least ? "at least " : ""; }

std::string count_cell(const Group& group, Figure figure) {
  const auto mean = group.mean(figure);
  return mean ? prefix_of(*mean) + count_text(mean->value, group.estimated()) : "";
}

std::string checks_cell(const Group& group) {
  return group.counts_checks ? count_cell(group, &Figures::checks) : "not counted";
}

/// Probes seldom reach a solution, so an estimate of their number is shown only if it is firm.
std::string solutions_cell(const Group& group) {
  const auto mean = group.mean(&Figures::solutions);
  const bool vague = group.estimated() && mean && mean->spread->low <= mean->value / 2;
  return vague || !group.stopped.empty() ? "" : count_cell(group, &Figures::solutions);
}

/// Generate and test fails only on whole candidates, so its failures and solutions are all of them.
std::string candidates_cell(const Group& group) {
  if (group.any().strategy != "generate") return "";
  const auto failures = group.mean(&Figures::failures);
  const auto solutions = group.mean(&Figures::solutions);
  if (!failures || !solutions || failures->at_least) return count_cell(group, &Figures::failures);
  return count_text(failures->value + solutions->value, group.estimated());
}

std::string seconds_cell(const Group& group) {
  if (group.estimated()) return "";
  const auto mean = group.mean(&Figures::seconds);
  return mean ? fmt::format("{}{:.4f}", prefix_of(*mean), mean->value) : "";
}

std::string duration_cell(const Group& group) {
  const auto mean = group.mean(&Figures::seconds);
  return mean && group.estimated() ? "~" + format_duration(mean->value) : "";
}

std::string error_cell(const Group& group) {
  const auto nodes = group.mean(&Figures::nodes);
  if (!group.estimated() || !nodes || !nodes->spread) return "";
  const double share = nodes->value > 0 ? (nodes->spread->high / nodes->value) - 1 : 0;
  return fmt::format("+-{:.1f}%", 100 * share);
}

std::string outcomes_of(const Group& group) {
  const auto total = group.finished.size() + group.stopped.size();
  if (group.finished.empty()) return "hit the limit";
  if (!group.stopped.empty()) {
    return fmt::format("{} of {} hit the limit", group.stopped.size(), total);
  }
  if (group.estimated()) return "estimated";
  const auto solved = std::count_if(group.finished.begin(), group.finished.end(),
                                    [](const Run* run) { return run->outcome == Outcome::solved; });
  if (solved == 0) return "infeasible";
  if (solved == std::ssize(group.finished)) return "solved";
  return fmt::format("{} solved, {} infeasible", solved, std::ssize(group.finished) - solved);
}

std::string status_cell(const Group& group) {
  if (group.left_out == 0) return outcomes_of(group);
  return fmt::format("{}; without {} that others lack", outcomes_of(group),
                     counted(static_cast<std::int64_t>(group.left_out), "run"));
}

/// Whether some size has several instances, so that rows go by the size and not by a name.
bool mixes_instances(const Summary& summary) {
  for (const auto& [size, groups] : summary.groups) {
    for (const auto& [series, group] : groups) {
      const auto other = [&first = group.any()](const Run* r) {
        return r->instance != first.instance;
      };
      if (std::ranges::any_of(group.runs(), other)) return true;
    }
  }
  return false;
}

struct Column {
  std::string heading;
  std::function<std::string(const Group&)> cell;
  /// The column is left out if every cell is this.
  std::string dull;
  bool names = false;
};

std::vector<Column> columns_for(const Summary& summary) {
  const auto text = [](std::string Run::*field) {
    return [field](const Group& group) { return group.any().*field; };
  };
  const auto count = [](Figure figure) {
    return [figure](const Group& group) { return count_cell(group, figure); };
  };
  const auto size = [](const Group& group) { return fmt::format("{}", group.any().size); };
  const auto runs = [](const Group& g) {
    return std::to_string(g.finished.size() + g.stopped.size());
  };
  const auto goal = [](const Group& g) { return g.any().goal == Goal::all ? "all" : "first"; };
  return {
      mixes_instances(summary) ? Column{summary.parameter, size, "", true}
                               : Column{"instance", text(&Run::instance), "", true},
      {"model", text(&Run::formulation), "rows", true},
      {"strategy", text(&Run::strategy), "", true},
      {"var order", text(&Run::var_order), "input", true},
      {"value order", text(&Run::value_order), "min", true},
      {"goal", goal, "all", true},
      {"runs", runs, "1"},
      {"solutions", solutions_cell},
      {"candidates", candidates_cell},
      {"nodes", count(&Figures::nodes)},
      {"error", error_cell},
      {"failures", count(&Figures::failures)},
      {"checks", checks_cell},
      {"revisions", count(&Figures::revisions)},
      {"seconds", seconds_cell},
      {"time", duration_cell},
      {"status", status_cell},
  };
}

}  // namespace

RunTable table_rows(const Summary& summary) {
  RunTable table{std::vector<Row>(1)};
  auto& rows = table.rows;
  for (const Column& column : columns_for(summary)) {
    Row cells{column.heading};
    for (const auto& [size, groups] : summary.groups) {
      for (const auto& [series, group] : groups) cells.push_back(column.cell(group));
    }
    const auto dull = [&](const std::string& cell) { return cell.empty() || cell == column.dull; };
    if (std::all_of(cells.begin() + 1, cells.end(), dull)) continue;
    table.name_columns += column.names ? 1 : 0;
    rows.resize(cells.size());
    for (std::size_t r = 0; r < cells.size(); ++r) rows[r].push_back(std::move(cells[r]));
  }
  return table;
}

}  // namespace ferz::lab::detail
