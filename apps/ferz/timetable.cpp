// ferz timetable and ferz exams: two formats for one model.

#include <filesystem>

#include "apps/ferz/commands.hpp"
#include "apps/ferz/progress.hpp"
#include "apps/ferz/report.hpp"
#include "apps/ferz/tracing.hpp"
#include "problems/common/files.hpp"
#include "problems/common/table.hpp"
#include "problems/common/text.hpp"
#include "problems/timetable/itc.hpp"
#include "problems/timetable/model.hpp"
#include "problems/timetable/solve.hpp"
#include "problems/timetable/toronto.hpp"

namespace ferz::cli {
namespace {

class SchedulingCommand {
 public:
  virtual ~SchedulingCommand() = default;

  Exit run(Output& output);

 protected:
  void add_common_flags(CLI::App& command, const char* about_file);

  virtual timetable::Problem read(Lines& lines) = 0;
  virtual timetable::Given read_answer(Lines& lines) const = 0;
  [[nodiscard]] virtual std::string text(const timetable::Timetable& answer) const = 0;
  [[nodiscard]] virtual Json entry(const std::string& event, timetable::Placement place) const = 0;
  /// A cost as the format's users state it.
  [[nodiscard]] virtual Json stated(timetable::Cost cost) const { return cost; }

  std::string file_;
  timetable::Problem problem_;

 private:
  static constexpr double default_seconds = 60;
  /// With no limit given, a run ends after this many steps for each event without progress.
  static constexpr std::uint64_t patience_per_event = 100'000;

  Exit check(Output& output) const;
  Exit search(Output& output);
  Exit print(const timetable::Result& result, Output& output) const;
  [[nodiscard]] Json score_fields(const timetable::Score& score) const;
  [[nodiscard]] std::string cost_label(timetable::Cost cost) const;

  Settings settings_;
  bool first_valid_ = false;
  std::optional<std::string> output_;
  std::optional<std::string> check_;
  Stopwatch stopwatch_;
};

void SchedulingCommand::add_common_flags(CLI::App& command, const char* about_file) {
  command.add_option("FILE", file_, about_file)->required()->type_name("");
  auto* first =
      command.add_flag("--first-valid", first_valid_, "Stop at the first valid timetable");
  auto* output = command.add_option("--output", output_, "Write the timetable to this file");
  output->type_name("FILE");
  auto* check =
      command.add_option("--check", check_, "Score the timetable in a file, rule by rule");
  settings_.add_to(command);
  check->type_name("FILE")->excludes(first, output, command.get_option("--trace"));
}

Exit SchedulingCommand::run(Output& output) {
  if (file_ == "-" && check_ == "-") throw Error("FILE and --check cannot both be standard input");
  if (output_ == "-") output_.reset();
  if (output_ && lower_case(*output_).ends_with(".html")) {
    throw Error("--output writes this format as text; give a name that does not end in .html");
  }
  if (output_) check_writable(*output_);
  Input input(file_);
  Lines lines(input.stream(), input.name());
  problem_ = read(lines);
  return check_ ? check(output) : search(output);
}

std::string SchedulingCommand::cost_label(timetable::Cost cost) const {
  const Json value = stated(cost);
  return value.is_number_float() ? fmt::format("{:.4f}", value.get<double>()) : value.dump();
}

Json SchedulingCommand::score_fields(const timetable::Score& score) const {
  Json fields{{"cost", stated(score.cost)},
              {"hard_violations", score.hard_violations},
              {"costs", Json::object()},
              {"violations", Json::object()}};
  for (const auto& [rule, hard, amount] : score.items) {
    fields[hard ? "violations" : "costs"][rule] = hard ? Json(amount) : stated(amount);
  }
  return fields;
}

Exit SchedulingCommand::check(Output& output) const {
  Input input(*check_);
  Lines lines(input.stream(), input.name());
  const auto given = read_answer(lines);
  const auto score = timetable::score(problem_, given.timetable, given.surplus);
  const Exit exit = report_check(settings_, score.faults, "valid: cost " + cost_label(score.cost),
                                 output, score_fields(score));
  if (settings_.json) return exit;
  std::vector<Row> rows{{"rule", "kind", "amount"}};
  for (const auto& [rule, hard, amount] : score.items) {
    rows.push_back(
        {rule, hard ? "hard" : "soft", hard ? std::to_string(amount) : cost_label(amount)});
  }
  output.write(format_table(rows));
  return exit;
}

Exit SchedulingCommand::search(Output& output) {
  csp::LocalOptions local;
  if (!settings_.time_limit && !settings_.steps) {
    settings_.time_limit = default_seconds;
    local.patience = patience_per_event * (problem_.events.size() + 10);
  }
  csp::Options options = settings_.options();
  options.first_valid = first_valid_;
  const auto solve = [&] {
    if (options.limits.time)
      *options.limits.time -= std::chrono::duration<double>(stopwatch_.seconds());
    const auto result = [&] {
      Progress progress(settings_.time_limit);
      return timetable::solve(problem_, options, local, [&](timetable::Cost cost) {
        progress.set_note("cost " + cost_label(cost));
      });
    }();
    return print(result, output);
  };
  if (!settings_.trace) return solve();
  const auto view = [&] {
    lab::View names{.title = "A first timetable"};
    for (const auto& event : problem_.events) names.names.push_back(event.name);
    return names;
  };
  return traced(settings_, view, timetable::model(problem_), options, solve);
}

Exit SchedulingCommand::print(const timetable::Result& result, Output& output) const {
  if (result.timetable && output_) write_file(*output_, text(*result.timetable));
  if (settings_.json) {
    Json answer;
    if (result.timetable) {
      answer = score_fields(result.score);
      Json& list = answer["timetable"] = Json::array();
      for (std::size_t event = 0; event < problem_.events.size(); ++event) {
        const auto& place = (*result.timetable)[event];
        if (place) list.push_back(entry(problem_.events[event].name, *place));
      }
    }
    if (!result.reason.empty()) answer["reason"] = result.reason;
    output.write(json_line(result.status, answer, result.stats));
  } else if (result.timetable && !output_) {
    output.write(text(*result.timetable));
  }
  output.flush();
  report_stats(settings_, result.stats);
  if (result.status == csp::Status::unknown) {
    return report_stopped(settings_, result.stats, "a valid timetable was found");
  }
  if (!result.timetable) {
    say("no valid timetable exists" + (result.reason.empty() ? "" : ": " + result.reason));
    return Exit::negative;
  }
  const bool optimal = result.status == csp::Status::optimal;
  if (!settings_.json) say("cost " + cost_label(result.score.cost) + (optimal ? ", optimal" : ""));
  return Exit::answered;
}

class TimetableCommand final : public SchedulingCommand {
 public:
  void add_flags(CLI::App& command) {
    add_common_flags(command, "An ITC-2007 .ctt file; - for standard input");
    command.footer(
        R"(Prints COURSE ROOM DAY PERIOD on each line, from 0. It takes at most 60 s by default.

Examples:
  ferz timetable comp01.ctt --time-limit 10 --output comp01.sol
  ferz timetable comp01.ctt --check comp01.sol
  ferz timetable comp01.ctt --steps 50000000 --seed 7)");
  }

 private:
  timetable::Problem read(Lines& lines) override { return timetable::read_itc(lines); }

  timetable::Given read_answer(Lines& lines) const override {
    return timetable::read_itc_solution(lines, problem_);
  }

  [[nodiscard]] std::string text(const timetable::Timetable& answer) const override {
    return timetable::itc_solution(problem_, answer);
  }

  [[nodiscard]] Json entry(const std::string& event, timetable::Placement place) const override {
    return {{"course", event},
            {"room", problem_.rooms[*place.room]},
            {"day", place.period / problem_.periods_per_day},
            {"period", place.period % problem_.periods_per_day}};
  }
};

class ExamsCommand final : public SchedulingCommand {
 public:
  void add_flags(CLI::App& command) {
    add_integer(command, "--periods", &periods_, 1, timetable::Problem::max_periods,
                "The number of periods")
        ->required();
    add_common_flags(command, "A .stu file, with one student's exams a line; - for standard input");
    command.footer(R"(Prints EXAM PERIOD on each line, from 1. It takes at most 60 s by default.
A .crs file of the same name, if there is one, must agree with the .stu file.

Examples:
  ferz exams hec-s-92.stu --periods 18 --output hec.sol
  ferz exams hec-s-92.stu --periods 18 --check hec.sol)");
  }

 private:
  timetable::Problem read(Lines& lines) override {
    std::filesystem::path path = file_;
    const std::string extension = path.extension();
    std::error_code unreadable;
    if (lower_case(extension) != ".stu" ||
        !exists(path.replace_extension(extension == ".STU" ? ".CRS" : ".crs"), unreadable)) {
      return timetable::read_toronto(lines, nullptr, periods_);
    }
    Input input(path);
    Lines exams(input.stream(), input.name());
    return timetable::read_toronto(lines, &exams, periods_);
  }

  timetable::Given read_answer(Lines& lines) const override {
    return timetable::read_toronto_solution(lines, problem_);
  }

  [[nodiscard]] std::string text(const timetable::Timetable& answer) const override {
    return timetable::toronto_solution(problem_, answer);
  }

  [[nodiscard]] Json entry(const std::string& event, timetable::Placement place) const override {
    return {{"exam", event}, {"period", place.period + 1}};
  }

  [[nodiscard]] Json stated(timetable::Cost cost) const override {
    return static_cast<double>(cost) / static_cast<double>(problem_.resources.size());
  }

  int periods_ = 0;
};

}  // namespace

Command timetable_command(CLI::App& program) {
  return make_command<TimetableCommand>(program, "timetable",
                                        "Give each lecture a period and a room");
}

Command exams_command(CLI::App& program) {
  return make_command<ExamsCommand>(program, "exams",
                                    "Spread exams so that no student has a clash");
}

}  // namespace ferz::cli
