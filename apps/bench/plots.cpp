#include "apps/bench/plots.hpp"

#include <algorithm>

#include "apps/lab/detail/plot.hpp"
#include "problems/common/files.hpp"

namespace ferz::bench {
namespace {

lab::detail::Plot::Series series_of(const Suite& suite, const Program& program,
                                    const std::vector<Entry>& entries) {
  lab::detail::Plot::Series series{program.name};
  for (const Entry& entry : entries) {
    if (entry.suite != suite.name || entry.program != program.name) continue;
    const auto [fastest, slowest] = std::minmax_element(
        entry.runs.begin(), entry.runs.end(),
        [](const Measurement& a, const Measurement& b) { return a.seconds < b.seconds; });
    series.points.push_back({std::stod(entry.instance), entry.median_seconds(),
                             lab::detail::Plot::Spread{fastest->seconds, slowest->seconds}});
  }
  std::sort(series.points.begin(), series.points.end(),
            [](const auto& a, const auto& b) { return a.x < b.x; });
  return series;
}

}  // namespace

void write_plots(const Suite& suite, const std::vector<Entry>& entries,
                 const std::filesystem::path& folder) {
  if (suite.sizes.empty()) return;
  lab::detail::Plot plot{
      .title = suite.name + ": time against N",
      .x = {"N"},
      .y = {"seconds"},
      .notes = {"Medians, with the spread from the fastest run to the slowest."}};
  for (const Program& program : suite.programs) {
    plot.series.push_back(series_of(suite, program, entries));
  }
  write_file(folder / (suite.name + ".svg"), lab::detail::svg(plot));
  plot.y = {"seconds (logarithmic)", true};
  write_file(folder / (suite.name + "-log.svg"), lab::detail::svg(plot));
}

}  // namespace ferz::bench
