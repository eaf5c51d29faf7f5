#include "apps/lab/detail/run_csv.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "problems/common/detail/csv.hpp"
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
  return fields;
}

std::string column_key(std::string_view heading) {
  std::string key = lower_case(heading);
  std::replace(key.begin(), key.end(), ' ', '_');
  return key;
}

constexpr std::size_t most_line_bytes = std::size_t{64} << 20;
constexpr std::size_t most_lines_to_header = 200;
constexpr std::size_t most_runs = 5'000'000;

class RunReader {
 public:
  RunReader(std::istream& input, const std::string& name) : lines_(input, name, most_line_bytes) {
    // A title may stand above the header.
    while (const auto line = lines_.next()) {
      separator_ = csv_separator(*line).value_or(',');
      header_ = csv_fields(*line, separator_);
      std::transform(header_.begin(), header_.end(), header_.begin(), column_key);
      if (has_column("instance") && has_column("strategy")) break;
      header_.clear();
      if (lines_.number() == most_lines_to_header) break;
    }
    if (header_.empty()) throw Error(name + ": no header has the columns instance and strategy");
    for (const char* column : {"nodes", "seconds", "status", "size"}) {
      if (!has_column(column)) throw lines_.error(fmt::format("the column {} is missing", column));
    }
    for (const auto& [column, field] : fields_of({})) {
      if (std::count(header_.begin(), header_.end(), column) > 1) {
        throw lines_.error(fmt::format("there are two columns named {}", column));
      }
    }
  }

  std::vector<Run> read_all() {
    std::vector<Run> runs;
    while (const auto row = read_csv_row(lines_, separator_)) {
      if (runs.size() == most_runs) {
        throw lines_.error(fmt::format("a table has at most {} rows", most_runs));
      }
      const auto filled = [](const std::string& field) { return !field.empty(); };
      if (row->size() > header_.size() &&
          std::any_of(row->begin() + std::ssize(header_), row->end(), filled)) {
        throw lines_.error("this row has more fields than the header");
      }
      fields_.clear();
      for (std::size_t c = 0; c < std::min(row->size(), header_.size()); ++c) {
        fields_[header_[c]] = trim((*row)[c]);
      }
      // Files that were joined end to end repeat the header.
      if (column_key(fields_["status"]) != "status") runs.push_back(read_run());
    }
    if (runs.empty()) throw Error(lines_.name() + ": there is no run below the header");
    return runs;
  }

 private:
  [[nodiscard]] bool has_column(std::string_view name) const {
    return std::find(header_.begin(), header_.end(), name) != header_.end();
  }

  [[nodiscard]] double parse(std::string_view column, std::string_view text) const {
    const auto value = parse_number(text);
    if (value && (*value >= 0 || column == "size")) return *value;
    throw lines_.error(fmt::format("{} must be a plain number, such as 15720 or 0.25, not {}",
                                   column, quote(text)));
  }

  std::optional<double> number(const std::string& column) {
    const std::string& text = fields_[column];
    return text.empty() ? std::nullopt : std::optional(parse(column, text));
  }

  std::uint64_t whole_number(const std::string& column) {
    constexpr double too_large = 0x1p64;
    const double value = number(column).value_or(0);
    if (value >= too_large) throw lines_.error(column + " is too large");
    return static_cast<std::uint64_t>(value);
  }

  template <typename Enum, std::size_t Size>
  Enum one_of(const std::string& column, const std::array<std::string_view, Size>& names) {
    const auto* found = std::find(names.begin(), names.end(), lower_case(fields_[column]));
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    throw lines_.error(fmt::format("{} must be one of {}, not {}", column, fmt::join(names, ", "),
                                   quote(fields_[column])));
  }

  /// Labels that differ only in letter case or Unicode form are one, spelt as it first came.
  std::string label(const std::string& column) {
    const std::string& text = fields_[column];
    return labels_.try_emplace({column, folded(text)}, text).first->second;
  }

  /// Some spreadsheets write 2016 as 2.016, which must not pass for a small count.
  void require_count(const std::string& column) {
    const std::string& text = fields_[column];
    const double value = number(column).value_or(0);
    const bool grouped = text.size() > 4 && text[text.size() - 4] == '.';
    if (grouped || value != std::round(value)) {
      throw lines_.error(
          fmt::format("{} must be a whole number without separators, not {}", column, quote(text)));
    }
  }

  Run read_run() {
    for (const char* column : {"instance", "strategy", "size"}) {
      if (fields_[column].empty()) throw lines_.error(fmt::format("this row has no {}", column));
    }
    Run run{.instance = fields_["instance"],
            .formulation = label("model"),
            .parameter = fields_["parameter"].empty() ? "size" : label("parameter"),
            .size = parse("size", fields_["size"]),
            .strategy = label("strategy"),
            .var_order = label("var_order"),
            .value_order = label("value_order"),
            .goal = fields_["goal"].empty() ? Goal::all : one_of<Goal>("goal", goal_names),
            .seed = whole_number("seed"),
            .outcome = one_of<Outcome>("status", outcome_names),
            .probes = whole_number("probes")};
    for (const auto& [name, figure] : figure_columns) {
      if (run.outcome != Outcome::estimated && figure != &Figures::seconds) require_count(name);
      run.figures.*figure = number(name);
      run.errors.*figure = number(fmt::format("{}_error", name));
    }
    for (const auto nodes : split(fields_["nodes_by_depth"])) {
      run.nodes_by_depth.push_back(parse("nodes_by_depth", nodes));
    }
    return run;
  }

  Lines lines_;
  char separator_ = ',';
  Row header_;
  std::map<std::string, std::string> fields_;
  std::map<std::pair<std::string, std::string>, std::string> labels_;
};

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

std::vector<Run> read_csv(std::istream& input, const std::string& name) {
  return RunReader(input, name).read_all();
}

}  // namespace ferz::lab::detail
