// What a study's plots show. How a plot is drawn is in plot.cpp.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "apps/lab/detail/study_plots.hpp"
#include "apps/lab/detail/summary.hpp"

namespace ferz::lab::detail {
namespace {

Plot with_series(Plot plot, const Summary& summary) {
  for (const std::string& name : summary.series) plot.series.push_back({name});
  return plot;
}

template <typename Test>
bool any_point(const Plot& plot, const Test& test) {
  return std::any_of(plot.series.begin(), plot.series.end(), [&](const Plot::Series& series) {
    return std::any_of(series.points.begin(), series.points.end(), test);
  });
}

void add_note(Plot& plot, const std::string& note) {
  if (std::ranges::count(plot.notes, note) == 0) plot.notes.push_back(note);
}

void note_limits(Plot& plot, const Group& group) {
  if (!group.stopped.empty())
    add_note(plot, "Hollow: at least so much, since a run hit the limit.");
}

/// No series leaves a plot without a word.
void note_missing(Plot& plot, std::string_view why) {
  for (const auto& [name, points] : plot.series) {
    if (points.empty()) add_note(plot, fmt::format("{}: {}.", name, why));
  }
}

Plot against_size(const Summary& summary, Figure figure, const std::string& title,
                  const std::string& unit) {
  Plot plot = with_series(
      {fmt::format("{} against {}", title, summary.parameter), {summary.parameter}, {unit}},
      summary);
  std::vector<bool> in_gap(summary.series.size());
  for (const auto& [size, groups] : summary.groups) {
    if (summary.groups.size() == 1) {
      plot.style = Plot::Style::bars;
      plot.title = fmt::format("{}, {} = {}", title, summary.parameter, size);
    }
    for (const auto& [series, group] : groups) {
      note_limits(plot, group);
      const auto mean = group.mean(figure);
      const bool after_gap = in_gap[series];
      in_gap[series] = !mean;
      if (!mean) continue;
      auto spread = mean->spread;
      if (spread && spread->low == spread->high) spread.reset();
      plot.series[series].points.push_back(
          {size, mean->value, spread, !group.stopped.empty(), after_gap});
      if (group.estimated()) {
        add_note(plot, "Estimates, with their 95% intervals.");
      } else if (spread) {
        add_note(plot, "Means, with the spread from the least run to the greatest.");
      }
    }
  }
  note_missing(plot, "not counted");
  return plot;
}

/// At the hardest of the sizes that the most series finished.
Plot by_depth(const Summary& summary) {
  const auto merit = [](const auto& entry) {
    std::pair<int, double> finished_and_nodes;
    for (const auto& [series, group] : entry.second) {
      const auto nodes = group.mean(&Figures::nodes);
      if (!nodes || nodes->at_least) continue;
      ++finished_and_nodes.first;
      finished_and_nodes.second += nodes->value;
    }
    return finished_and_nodes;
  };
  const auto& [size, groups] =
      *std::max_element(summary.groups.begin(), summary.groups.end(),
                        [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
  Plot plot = with_series(
      {fmt::format("Nodes by depth, {} = {}", summary.parameter, size), {"depth"}, {"nodes"}},
      summary);
  for (const auto& [series, group] : groups) {
    note_limits(plot, group);
    auto& points = plot.series[series].points;
    const auto runs = group.runs();
    for (const Run* run : runs) {
      points.resize(std::max(points.size(), run->nodes_by_depth.size()));
      for (std::size_t d = 0; d < run->nodes_by_depth.size(); ++d) {
        points[d].x = static_cast<double>(d + 1);
        points[d].y += run->nodes_by_depth[d] / static_cast<double>(runs.size());
        points[d].hollow = !group.stopped.empty();
      }
    }
  }
  note_missing(plot, "no tree at this size");
  return plot;
}

/// The mean time of each instance that the group's runs always finished.
void add_instance_times(const Group& group, std::vector<Plot::Point>& points) {
  std::map<std::string, Group> instances;
  for (const Run* run : group.finished) instances[run->instance].finished.push_back(run);
  for (const Run* run : group.stopped) instances.erase(run->instance);
  for (const auto& [name, repeats] : instances) {
    if (const auto seconds = repeats.mean(&Figures::seconds)) points.push_back({seconds->value});
  }
}

Plot solved_against_time(const Summary& summary) {
  Plot plot = with_series({.title = "Solved against time",
                           .x = {"seconds allowed an instance", true},
                           .y = {"instances solved or proven infeasible"},
                           .style = Plot::Style::steps},
                          summary);
  for (const auto& [size, groups] : summary.groups) {
    for (const auto& [series, group] : groups) {
      if (!group.estimated()) add_instance_times(group, plot.series[series].points);
    }
  }
  for (auto& [name, points] : plot.series) {
    std::sort(points.begin(), points.end(), [](const auto& a, const auto& b) { return a.x < b.x; });
    for (std::size_t i = 0; i < points.size(); ++i) points[i].y = static_cast<double>(i + 1);
  }
  note_missing(plot, "finished no instance");
  return plot;
}

/// Empty unless some size has several instances, and some instance has no solution.
Plot satisfiable_share(std::span<const Run> runs, const std::string& parameter) {
  std::map<double, std::map<std::string, bool>> satisfiable;
  for (const Run& run : runs) {
    if (run.outcome == Outcome::solved || run.outcome == Outcome::infeasible) {
      satisfiable[run.size][run.instance] = run.outcome == Outcome::solved;
    }
  }
  Plot plot{"Instances that have a solution", {parameter}, {"per cent"}};
  plot.series.push_back({"of the instances that some run settled"});
  bool several = false;
  for (const auto& [size, instances] : satisfiable) {
    const auto solved =
        std::count_if(instances.begin(), instances.end(), [](const auto& i) { return i.second; });
    plot.series[0].points.push_back(
        {size, 100 * static_cast<double>(solved) / static_cast<double>(instances.size())});
    several = several || instances.size() > 1;
  }
  const bool varies = satisfiable.size() > 1 && any_point(plot, [](auto& p) { return p.y < 100; });
  return several && varies ? plot : Plot{};
}

}  // namespace

std::vector<NamedPlot> plots(std::span<const Run> runs) {
  if (runs.empty()) return {};
  const Summary summary(runs);
  std::vector<NamedPlot> list;
  const auto add_both = [&](const std::string& name, Plot plot) {
    if (!any_point(plot, [](const Plot::Point& point) { return point.y > 0; })) return;
    list.push_back({name, plot});
    plot.y = {plot.y.label + " (logarithmic)", true};
    if (any_point(plot, [](const Plot::Point& point) { return point.y <= 0; })) {
      plot.notes.emplace_back("This axis cannot show the values that are 0.");
    }
    list.push_back({name + "-log", std::move(plot)});
  };
  add_both("time", against_size(summary, &Figures::seconds, "Time", "seconds"));
  add_both("nodes", against_size(summary, &Figures::nodes, "Nodes", "nodes"));
  add_both("checks", against_size(summary, &Figures::checks, "Checks", "checks"));
  add_both("revisions", against_size(summary, &Figures::revisions, "Revisions", "revisions"));
  add_both("depth", by_depth(summary));
  if (Plot solved = solved_against_time(summary);
      any_point(solved, [](const Plot::Point& point) { return point.y > 1; })) {
    list.push_back({"solved", std::move(solved)});
  }
  if (Plot share = satisfiable_share(runs, summary.parameter); !share.series.empty()) {
    list.push_back({"satisfiable", std::move(share)});
  }
  return list;
}

}  // namespace ferz::lab::detail
