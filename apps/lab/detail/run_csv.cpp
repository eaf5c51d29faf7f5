#include "apps/lab/detail/run_csv.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "problems/common/csv.hpp"
#include "problems/common/detail/names.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::lab::detail {
namespace {

constexpr std::array<std::string_view, 4> outcome_names{"solved", "infeasible", "unknown",
                                                        "estimated"};
constexpr std::array<std::string_view, 2> goal_names{"first", "all"};
constexpr std::array<std::pair<const char*, std::optional<double> Figures::*>, 5> figure_columns{{
    {"solutions", &Figures::solutions},
    {"nodes", &Figures::nodes},
    {"failures", &Figures::failures},
    {"checks", &Figures::checks},
    {"seconds", &Figures::seconds},
}};

/// Counts are written in full, and other numbers so that they read back the same.
std::string number_field(std::optional<double> value) {
  if (!value) return "";
  const bool count = *value == std::round(*value) && *value < 1e16;
  return count ? fmt::format("{:.0f}", *value) : fmt::format("{}", *value);
}

/// The name of each column, and the run's field there.
std::vector<std::pair<std::string, std::string>> fields_of(const Run& run) {
  std::vector<std::pair<std::string, std::string>> fields{{"instance", run.instance},
                                                          {"strategy", run.strategy},
                                                          {"var_order", run.var_order},
                                                          {"value_order", run.value_order}};
  for (const auto& [name, figure] : figure_columns) {
    fields.emplace_back(name, number_field(run.figures.*figure));
  }
  Row depths;
  for (const double nodes : run.nodes_by_depth) depths.push_back(number_field(nodes));
  fields.insert(fields.end(),
                {{"status", std::string(outcome_names.at(static_cast<std::size_t>(run.outcome)))},
                 {"model", run.formulation},
                 {"parameter", run.parameter},
                 {"size", number_field(run.size)},
                 {"goal", std::string(goal_names.at(static_cast<std::size_t>(run.goal)))},
                 {"seed", std::to_string(run.seed)},
                 {"nodes_by_depth", fmt::format("{}", fmt::join(depths, " "))},
                 {"probes", run.probes > 0 ? std::to_string(run.probes) : ""}});
  for (const auto& [name, figure] : figure_columns) {
    fields.emplace_back(fmt::format("{}_error", name), number_field(run.errors.*figure));
  }
  fields.emplace_back("revisions", number_field(run.figures.revisions));
  return fields;
}

constexpr std::size_t most_line_bytes = std::size_t{64} << 20;

std::vector<ferz::Column> run_columns() {
  static const auto fields = fields_of({});
  constexpr std::array required{"instance", "strategy", "nodes", "seconds", "status", "size"};
  std::vector<ferz::Column> columns;
  for (const auto& [name, field] : fields) {
    columns.push_back({{name}, std::count(required.begin(), required.end(), name) > 0});
    if (name == "nodes_by_depth") columns.back().max_bytes = most_line_bytes;
  }
  return columns;
}

double number_in(const Record& row, std::string_view column, std::string_view text) {
  const auto value = parse_number(text);
  if (value && (*value >= 0 || column == "size")) return *value;
  throw row.error(
      fmt::format("{} must be a plain number, such as 15720 or 0.25, not {}", column, quote(text)));
}

std::optional<double> optional_number(const Record& row, std::string_view column) {
  return row[column].empty() ? std::nullopt : std::optional(number_in(row, column, row[column]));
}

std::uint64_t whole_number(const Record& row, const std::string& column) {
  constexpr double too_large = 0x1p64;
  const double value = optional_number(row, column).value_or(0);
  if (value >= too_large) throw row.error(column + " is too large");
  return static_cast<std::uint64_t>(value);
}

template <typename Enum, std::size_t Size>
Enum one_of(const Record& row, std::string_view column,
            const std::array<std::string_view, Size>& names) {
  const auto* found = std::find(names.begin(), names.end(), lower_case(row[column]));
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  throw row.error(fmt::format("{} must be one of {}, not {}", column, fmt::join(names, ", "),
                              quote(row[column])));
}

/// Some spreadsheets write 2016 as 2.016, which must not pass for a small count.
void require_count(const Record& row, std::string_view column) {
  const std::string& text = row[column];
  const double value = optional_number(row, column).value_or(0);
  const bool grouped = text.size() > 4 && text[text.size() - 4] == '.';
  if (grouped || value != std::round(value)) {
    throw row.error(
        fmt::format("{} must be a whole number without separators, not {}", column, quote(text)));
  }
}

/// `labels` has the names so far in each column, so that each is spelt as it first came.
Run read_run(const Record& row, std::map<std::string_view, Names>& labels) {
  const auto label = [&](std::string_view column, bool needed = false) {
    Names& names = labels[column];
    return names[names.add(needed ? row.text(column) : row[column])];
  };
  Run run{.instance = row.text("instance"),
          .formulation = label("model"),
          .parameter = row["parameter"].empty() ? "size" : label("parameter"),
          .size = number_in(row, "size", row.text("size")),
          .strategy = label("strategy", true),
          .var_order = label("var_order"),
          .value_order = label("value_order"),
          .goal = row["goal"].empty() ? Goal::all : one_of<Goal>(row, "goal", goal_names),
          .seed = whole_number(row, "seed"),
          .outcome = one_of<Outcome>(row, "status", outcome_names),
          .probes = whole_number(row, "probes")};
  for (const auto& [name, figure] : figure_columns) {
    if (run.outcome != Outcome::estimated && figure != &Figures::seconds) require_count(row, name);
    run.figures.*figure = optional_number(row, name);
    run.errors.*figure = optional_number(row, fmt::format("{}_error", name));
  }
  require_count(row, "revisions");
  run.figures.revisions = optional_number(row, "revisions");
  for (const auto nodes : split(row["nodes_by_depth"])) {
    run.nodes_by_depth.push_back(number_in(row, "nodes_by_depth", nodes));
  }
  return run;
}

}  // namespace

std::string csv_header() {
  Row names;
  for (auto& [name, field] : fields_of({})) names.push_back(std::move(name));
  return csv_line(names);
}

std::string csv_row(const Run& run) {
  Row row;
  for (auto& [name, field] : fields_of(run)) row.push_back(std::move(field));
  return csv_line(row);
}

std::vector<Run> read_csv(std::istream& input, const std::string& name,
                          std::vector<std::string>* warnings) {
  Lines lines(input, name, most_line_bytes);
  Sheet sheet(lines, run_columns(), warnings);
  std::map<std::string_view, Names> labels;
  std::vector<Run> runs;
  while (const Record* row = sheet.next()) runs.push_back(read_run(*row, labels));
  if (runs.empty()) throw Error(name + ": there is no run below the header");
  return runs;
}

}  // namespace ferz::lab::detail
