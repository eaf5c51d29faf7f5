#include "apps/ferz/report.hpp"

#include <unistd.h>

#include "apps/ferz/cluster.hpp"
#include "apps/ferz/progress.hpp"
#include "problems/common/detail/output.hpp"

namespace ferz::cli {
namespace {

Json to_json(const csp::Stats& stats) {
  Json json{{"method", csp::name(stats.method)}};
  if (!stats.kernel.empty())
    json[stats.method == csp::Method::local ? "driver" : "kernel"] = stats.kernel;
  json["seconds"] = std::round(stats.seconds * 1e6) / 1e6;
  if (stats.nodes) json["nodes"] = *stats.nodes;
  if (stats.failures) json["failures"] = *stats.failures;
  if (stats.checks) json["checks"] = *stats.checks;
  if (stats.revisions) json["revisions"] = *stats.revisions;
  if (stats.moves) json["moves"] = *stats.moves;
  if (stats.symmetries > 1) json["symmetries"] = stats.symmetries;
  return json;
}

Json to_json(const csp::Forecast& forecast) {
  const auto rounded = [](double seconds) {
    return std::stod(fmt::format("{:.3g}", seconds / 3600));
  };
  return {{"units", forecast.units},
          {"sampled", forecast.sampled},
          {"core_hours", rounded(forecast.core_seconds)},
          {"standard_error", rounded(forecast.standard_error)},
          {"estimated_count", forecast.solutions.to_string()}};
}

std::string named_lines(const Json& json) {
  std::string text;
  for (const auto& [key, value] : json.items()) {
    text +=
        fmt::format("{}: {}\n", key, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return text;
}

std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string json_line(csp::Status status, const Json& answer, const csp::Stats& stats) {
  Json json{{"status", csp::name(status)}};
  if (!answer.is_null()) json.update(answer);
  json["stats"] = to_json(stats);
  return one_line(json);
}

void report_stats(const Settings& settings, const csp::Stats& stats) {
  if (settings.stats) write_all(STDERR_FILENO, named_lines(to_json(stats)));
}

Exit report_plan(const Settings& settings, const std::string& plan, Output& output) {
  if (!is_follower()) output.write(settings.json ? one_line({{"plan", plan}}) : plan);
  return Exit::answered;
}

std::string forecast_lines(const csp::Forecast& forecast) { return named_lines(to_json(forecast)); }

void report_part_finished() { say("this part is finished; 'ferz merge' adds the parts up"); }

Exit report_stopped(const Settings& settings, const csp::Stats& stats, std::string_view goal) {
  const char* cause = "the time limit";
  if (stats.method == csp::Method::local &&
      stats.seconds < settings.time_limit.value_or(HUGE_VAL) / 2 - 1) {
    cause = "a long lack of progress";
  }
  if (settings.steps && stats.steps() >= settings.steps) cause = "the step limit";
  if (*catch_interrupts()) cause = "a signal";
  say(fmt::format("stopped by {} before {}", cause, goal));
  return Exit::stopped;
}

csp::CountResult count_with_progress(
    const Settings& settings, csp::Options options,
    const std::function<csp::CountResult(const csp::Options&)>& count) {
  Progress progress(settings.time_limit);
  options.on_progress = [&](double share) { progress.set_share(share); };
  return count(options);
}

Exit report_count(const Settings& settings, const csp::CountResult& result, Json about,
                  Output& output) {
  const bool complete = result.status != csp::Status::unknown;
  if (complete) about["count"] = result.solutions.to_string();
  const bool part_only = result.part_finished && !complete;
  if (part_only) about["part_finished"] = true;
  if (result.forecast) about["forecast"] = to_json(*result.forecast);
  if (settings.json) {
    output.write(json_line(result.status, about, result.stats));
  } else if (complete) {
    output.write(result.solutions.to_string() + "\n");
  } else if (result.forecast) {
    output.write(forecast_lines(*result.forecast));
  }
  output.flush();
  report_stats(settings, result.stats);
  if (part_only) report_part_finished();
  if (complete || part_only || result.forecast) return Exit::answered;
  return report_stopped(settings, result.stats, "the count was complete");
}

Exit report_check(const Settings& settings, const std::vector<std::string>& faults,
                  std::string_view praise, Output& output, const Json& more) {
  if (settings.json) {
    Json json{{"status", faults.empty() ? "solved" : "infeasible"},
              {"valid", faults.empty()},
              {"faults", faults}};
    if (!more.is_null()) json.update(more);
    json["stats"] = {{"method", "check"}, {"seconds", 0}};
    output.write(one_line(json));
  } else if (faults.empty()) {
    output.write(fmt::format("{}\n", praise));
  } else {
    for (const auto& fault : faults) output.write("invalid: " + fault + "\n");
  }
  return faults.empty() ? Exit::answered : Exit::negative;
}

}  // namespace ferz::cli
