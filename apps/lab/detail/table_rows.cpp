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

/// Where no run finished, the most that one had reached.
std::optional<double> most_reached(const Group& group, Figure figure) {
  std::optional<double> most;
  for (const Run* run : group.stopped) most = std::max(most, run->figures.*figure);
  return most;
}

std::string count_cell(const Group& group, Figure figure) {
  if (const auto mean = group.mean(figure)) return count_text(mean->value, group.estimated());
  const auto most = figure == &Figures::solutions ? std::nullopt : most_reached(group, figure);
  return most ? ">" + with_commas(*most) : "";
}

/// Probes seldom reach a solution, so an estimate of their number is shown only if it is firm.
std::string solutions_cell(const Group& group) {
  const auto mean = group.mean(&Figures::solutions);
  const bool vague = group.estimated() && mean && mean->spread->low <= mean->value / 2;
  return vague ? "" : count_cell(group, &Figures::solutions);
}

/// Generate and test fails only on whole candidates, so its failures and solutions are all of them.
std::string candidates_cell(const Group& group) {
  if (group.any().strategy != "generate") return "";
  const auto failures = group.mean(&Figures::failures);
  const auto solutions = group.mean(&Figures::solutions);
  if (!failures || !solutions) return count_cell(group, &Figures::failures);
  return count_text(failures->value + solutions->value, group.estimated());
}

std::string seconds_cell(const Group& group) {
  if (group.estimated()) return "";
  if (const auto mean = group.mean(&Figures::seconds)) return fmt::format("{:.4f}", mean->value);
  const auto most = most_reached(group, &Figures::seconds);
  return most ? fmt::format(">{:.4f}", *most) : "";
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

std::string status_cell(const Group& group) {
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

/// Whether some size has several instances, so that rows go by the size and not by a name.
bool mixes_instances(const Summary& summary) {
  for (const auto& [size, groups] : summary.groups) {
    for (const auto& [series, group] : groups) {
      const auto other = [&first = group.any()](const Run* r) {
        return r->instance != first.instance;
      };
      if (std::any_of(group.finished.begin(), group.finished.end(), other) ||
          std::any_of(group.stopped.begin(), group.stopped.end(), other)) {
        return true;
      }
    }
  }
  return false;
}

struct Column {
  std::string heading;
  std::function<std::string(const Group&)> cell;
  /// The column is left out if every cell is this.
  std::string dull;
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
      mixes_instances(summary) ? Column{summary.parameter, size}
                               : Column{"instance", text(&Run::instance)},
      {"model", text(&Run::formulation), "rows"},
      {"strategy", text(&Run::strategy)},
      {"var order", text(&Run::var_order), "input"},
      {"value order", text(&Run::value_order), "min"},
      {"goal", goal, "all"},
      {"runs", runs, "1"},
      {"solutions", solutions_cell},
      {"candidates", candidates_cell},
      {"nodes", count(&Figures::nodes)},
      {"error", error_cell},
      {"failures", count(&Figures::failures)},
      {"checks", count(&Figures::checks)},
      {"seconds", seconds_cell},
      {"time", duration_cell},
      {"status", status_cell},
  };
}

}  // namespace

std::vector<Row> table_rows(const Summary& summary) {
  std::vector<Row> rows(1);
  for (const Column& column : columns_for(summary)) {
    Row cells{column.heading};
    for (const auto& [size, groups] : summary.groups) {
      for (const auto& [series, group] : groups) cells.push_back(column.cell(group));
    }
    const auto dull = [&](const std::string& cell) { return cell.empty() || cell == column.dull; };
    if (std::all_of(cells.begin() + 1, cells.end(), dull)) continue;
    rows.resize(cells.size());
    for (std::size_t r = 0; r < cells.size(); ++r) rows[r].push_back(std::move(cells[r]));
  }
  return rows;
}

}  // namespace ferz::lab::detail
