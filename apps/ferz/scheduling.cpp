// Solving, checking and reporting, for both scheduling commands.

#include "apps/ferz/scheduling.hpp"

#include <algorithm>

#include "apps/ferz/standing.hpp"
#include "apps/ferz/tracing.hpp"
#include "apps/ferz/workbooks.hpp"
#include "problems/common/table.hpp"
#include "problems/timetable/detail/moves.hpp"
#include "problems/timetable/detail/plan.hpp"
#include "problems/timetable/model.hpp"

namespace ferz::cli {
namespace {

constexpr double default_scheduling_seconds = 60;
/// With no limit given, a run ends after this many steps for each event without progress, and
/// sooner if there are few events.
constexpr std::uint64_t patience_per_event = 100'000;

std::string next_step(const timetable::Reason& reason, const std::string& noun) {
  if (!reason.rules.empty()) {
    return fmt::format("loosen {}, or give it a weight so that it is only a wish{}",
                       reason.rules.size() == 1 ? "that rule" : "one of those rules",
                       reason.events.empty() ? "" : ", or change those " + noun + "s");
  }
  if (reason.sentence.empty())
    return "give some hard rules a weight, and see which of them are then broken";
  return fmt::format("add periods or rooms, or take out some {}s", noun);
}

void say_reason(const timetable::Reason& reason, const std::string& noun) {
  say("no valid timetable exists" + (reason.sentence.empty() ? "" : ": " + reason.sentence));
  say_list(reason.rules);
  constexpr std::size_t most_listed = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(reason.events.size(), most_listed); ++i)
    list += (i == 0 ? "" : ", ") + reason.events[i];
  if (!list.empty())
    say(fmt::format("  {}s: {}{}", noun, list,
                    reason.events.size() > most_listed ? " and more" : ""));
  say("next: " + next_step(reason, noun));
}

/// The last few are no moves.
void say_changes(const std::vector<std::string>& changes, std::size_t others) {
  const auto count = static_cast<std::int64_t>(others);
  say(counted(std::ssize(changes) - count, "move") +
      (count > 0 ? ", and " + counted(count, "other change") : ""));
  say_list(changes);
}

void say_partial(const timetable::Problem& problem, const timetable::Result& result) {
  constexpr std::size_t most_listed = 30;
  const auto& unplaced = result.partial->unplaced;
  std::vector<std::string> sentences(unplaced.size());
  for (std::size_t i = 0; i < std::min(unplaced.size(), most_listed); ++i) {
    const timetable::Event& event = problem.events[unplaced[i].event];
    sentences[i] =
        fmt::format("{}: {} is not placed: {}", event.origin, event.name, unplaced[i].obstacles);
  }
  say(fmt::format("this timetable is PARTIAL: {} of {} {}s are not placed", sentences.size(),
                  problem.events.size(), problem.noun));
  sentences.insert(sentences.end(), result.partial->faults.begin(), result.partial->faults.end());
  say_list(sentences, most_listed);
}

}  // namespace

Exit SchedulingCommand::run(Output& output) {
  if (template_) return write_template();
  if (file_.empty())
    throw Error("FILE is required; --template FILE.xlsx writes a workbook to fill in");
  prints_ = outputs_.empty() || std::erase(outputs_, "-") > 0;
  for (const std::string& path : outputs_) {
    if (names_workbook(path)) check_workbooks_work(path);
  }
  if (!settings_.time_limit && !settings_.steps) {
    settings_.time_limit = default_scheduling_seconds;
    unlimited_ = true;
  }
  budget_.emplace(settings_.limits());
  // Ferz wrote it, so --encoding is not for it.
  Lines* given = check_ || from_ ? &sources_.open(check_ ? *check_ : *from_, "timetable") : nullptr;
  read_inputs();
  if (check_) return check(*given, output);
  if (from_) {
    auto earlier = read_answer(*given, true);
    say_each(earlier.warnings);
    old_ = std::move(earlier.timetable);
    other_changes_ = std::move(earlier.changes.empty() ? earlier.surplus : earlier.changes);
  }
  if (calendars_ && !settings_.plan) make_folder(*calendars_);
  return search(output);
}

void SchedulingCommand::read_inputs() {
  try {
    read(*open(file_, command_->get_name() == "exams" ? "enrolments" : "lessons"));
  } catch (const EncodingError& error) {
    if (encoding_) throw;
    throw Error(
        fmt::format("{}, or give --encoding windows-1252 or --encoding utf-16", error.what()));
  }
  sources_.warn_of_unread_sheets(file_);
  if (!calendars_) return;
  term_ = calendar_term();
  earlier_calendars_ = read_calendars(*calendars_);
}

std::string SchedulingCommand::cost_label(timetable::Cost cost) const {
  const Json value = stated(cost);
  return value.is_number_float() ? fmt::format("{:.4f}", value.get<double>()) : value.dump();
}

Json SchedulingCommand::score_fields(const timetable::Score& score) const {
  Json fields{{"cost", stated(score.cost)},
              {"hard_violations", score.hard_violations},
              {"costs", Json::object()},
              {"violations", Json::object()},
              {"broken_soft_rules", score.blemishes}};
  for (const auto& [rule, hard, amount] : score.items)
    fields[hard ? "violations" : "costs"][rule] = hard ? Json(amount) : stated(amount);
  return fields;
}

Exit SchedulingCommand::check(Lines& lines, Output& output) {
  const auto given = read_answer(lines, false);
  say_each(given.warnings);
  const auto score = timetable::score(problem(), given.timetable, given.surplus);
  if (score.hard_violations == 0) hand_out(handout_of(given.timetable, score));
  if (score.hard_violations > 0 && (!outputs_.empty() || calendars_))
    say("nothing is written for a timetable that is not valid");
  const Exit exit = report_check(settings_, score.faults, "valid: cost " + cost_label(score.cost),
                                 output, score_fields(score));
  if (settings_.json) return exit;
  for (const std::string& sentence : score.blemishes) output.write("soft: " + sentence + "\n");
  std::vector<Row> rows{{"rule", "kind", "amount"}};
  for (const auto& [rule, hard, amount] : score.items)
    rows.push_back(
        {rule, hard ? "hard" : "soft", hard ? std::to_string(amount) : cost_label(amount)});
  output.write(format_table(rows));
  return exit;
}

Exit SchedulingCommand::search(Output& output) {
  timetable::Request request{.from = old_, .wants_partial = shows_partial()};
  if (unlimited_) {
    const std::uint64_t events = problem().events.size() + 10;
    request.patience = events * std::min(patience_per_event, 300 * events);
  }
  request.options = settings_.options();
  request.options.first_valid = first_valid_;
  if (settings_.plan) {
    return report_plan(settings_, timetable::detail::describe_plan(problem(), request), output);
  }
  const auto run = [&] {
    request.options.limits.time = budget_->left().time;
    const auto result = [&] {
      Progress progress(settings_.time_limit);
      Standing standing(progress, "cost", [&](timetable::Cost cost) { return cost_label(cost); });
      request.on_progress = [&](timetable::Cost cost) { standing.set_best(cost); };
      // A repair's bound is mostly one on the moves.
      if (!old_) request.options.on_bound = [&](csp::Value bound) { standing.set_bound(bound); };
      return solve(request);
    }();
    return print(result, output);
  };
  if (!settings_.trace) return run();
  const auto view = [&] {
    lab::View names{.title = "A first timetable"};
    for (const auto& event : problem().events) names.names.push_back(event.name);
    names.names.resize(timetable::model(problem()).variable_count(), "a day off");
    return names;
  };
  return traced(settings_, view, timetable::model(problem()), request.options, run);
}

Json SchedulingCommand::answer_fields(const timetable::Result& result) const {
  Json answer = Json::object();
  if (!result.reason.sentence.empty())
    answer = {{"reason", result.reason.sentence},
              {"clashing_rules", result.reason.rules},
              {"next_step", next_step(result.reason, problem().noun)}};
  if (!result.timetable && !result.partial) return answer;
  const auto& places = result.timetable ? *result.timetable : result.partial->timetable;
  answer = score_fields(result.score);
  answer.update(extra_fields_);
  const auto about = [&](timetable::Index event, const Json& more) {
    Json entry = event_fields(event);
    entry.update(more);
    return entry;
  };
  const auto where = [&](const std::optional<timetable::Placement>& place) {
    return place ? place_fields(*place) : Json();
  };
  const auto listed = [&](const timetable::Timetable& all) {
    Json list = Json::array();
    for (timetable::Index event = 0; event < all.size(); ++event) {
      if (all[event]) list.push_back(about(event, where(all[event])));
    }
    return list;
  };
  answer["timetable"] = listed(places);
  if (const auto& offered = result.compromise) {
    answer["relaxed"] = {{"rules", offered->rules},
                         {"faults", offered->faults},
                         {"timetable", listed(offered->timetable)}};
  }
  if (result.partial) {
    answer.update({{"partial", true}, {"unplaced", Json::array()}});
    for (const auto& [event, obstacles] : result.partial->unplaced)
      answer["unplaced"].push_back(about(event, {{"obstacles", obstacles}}));
  }
  if (!old_) return answer;
  answer["changes"] = other_changes_;
  answer["moves"] = Json::array();
  for (const auto& [event, from, to] : timetable::detail::moves(problem(), *old_, places))
    answer["moves"].push_back(about(event, {{"from", where(from)}, {"to", where(to)}}));
  return answer;
}

Exit SchedulingCommand::print(const timetable::Result& result, Output& output) {
  const timetable::Partial* partial = result.partial ? &*result.partial : nullptr;
  const timetable::Timetable* places = result.timetable     ? &*result.timetable
                                       : partial != nullptr ? &partial->timetable
                                                            : nullptr;
  std::vector<std::string> changes;
  if (places != nullptr) {
    auto handout = handout_of(*places, result.score);
    handout.partial = partial;
    hand_out(handout);
    changes = std::move(handout.changes);
  }
  if (settings_.json) {
    output.write(json_line(result.status, answer_fields(result), result.stats));
  } else if (places != nullptr && prints_) {
    output.write(text(*places, partial, {}));
  }
  output.flush();
  report_stats(settings_, result.stats);
  if (result.status == csp::Status::unknown) {
    const Exit exit = report_stopped(settings_, result.stats, "a valid timetable was found");
    if (partial != nullptr) say_partial(problem(), result);
    if (partial != nullptr && old_) say_changes(changes, other_changes_.size());
    if (result.compromise) offer(*result.compromise);
    const std::string loosen =
        fmt::format(", or give {} a weight so that it is only a wish",
                    result.compromise ? "each of those rules" : "a hard rule");
    say("next: give it longer with --time-limit" + (partial != nullptr ? loosen : ""));
    return exit;
  }
  if (!result.timetable) {
    say_reason(result.reason, problem().noun);
    return Exit::negative;
  }
  if (settings_.json) return Exit::answered;
  if (old_) say_changes(changes, other_changes_.size());
  say(summary_ + "cost " + cost_label(result.score.cost) +
      (result.status == csp::Status::optimal ? ", optimal" : ""));
  return Exit::answered;
}

}  // namespace ferz::cli
