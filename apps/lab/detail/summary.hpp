#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "apps/lab/detail/plot.hpp"
#include "apps/lab/run.hpp"
#include "problems/common/table.hpp"

namespace ferz::lab::detail {

using Figure = std::optional<double> Figures::*;

struct Mean {
  double value = 0;
  /// Of runs, the least and the greatest, if there are several. Of estimates, the 95% interval.
  std::optional<Plot::Spread> spread;
  /// Some run hit its limit, and counts with what it had reached.
  bool at_least = false;
};

/// The runs of one series on the instances of one size.
struct Group {
  std::vector<const Run*> finished;
  std::vector<const Run*> stopped;
  /// Runs on instances that another series was not run on.
  std::size_t left_out = 0;
  /// Whether any run of the series has made a check. Propagators that test no tuples count none.
  bool counts_checks = false;

  [[nodiscard]] std::vector<const Run*> runs() const;
  [[nodiscard]] const Run& any() const { return *(finished.empty() ? stopped : finished).front(); }
  [[nodiscard]] bool estimated() const { return any().outcome == Outcome::estimated; }
  /// Over all runs that have the figure.
  [[nodiscard]] std::optional<Mean> mean(Figure figure) const;
};

/// Runs sorted into series, which differ in how they search, and by size. It points into the runs.
struct Summary {
  explicit Summary(std::span<const Run> runs);

  /// What the sizes measure.
  std::string parameter;
  /// In order of appearance. A name leaves out what all series share.
  std::vector<std::string> series;
  /// By size, then by place in `series`.
  std::map<double, std::map<std::size_t, Group>> groups;
};

/// A heading, and a row for each group. A row has its name, its figures, and last its status.
struct RunTable {
  std::vector<Row> rows;
  std::size_t name_columns = 0;
};

RunTable table_rows(const Summary& summary);

}  // namespace ferz::lab::detail
