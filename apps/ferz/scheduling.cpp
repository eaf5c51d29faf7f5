// Solving, checking and reporting, for both scheduling commands.

#include "apps/ferz/scheduling.hpp"

#include <filesystem>

#include "apps/ferz/standing.hpp"
#include "apps/ferz/tracing.hpp"
#include "problems/common/detail/output.hpp"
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

std::string move_sentence(const timetable::Problem& problem, const timetable::detail::Move& move) {
  const auto at = [&](const timetable::Placement& place) {
    return period_name(problem, place.period) +
           (place.room ? " in " + problem.rooms[*place.room] : "");
  };
  const std::string& name = problem.events[move.event].name;
  if (!move.from) return fmt::format("{} is new, at {}", name, at(*move.to));
  return move.to ? fmt::format("{} moves from {} to {}", name, at(*move.from), at(*move.to))
                 : fmt::format("{} leaves {}", name, at(*move.from));
}

/// A list under a message on standard error.
void say_list(const std::vector<std::string>& sentences, std::size_t most = SIZE_MAX) {
  for (std::size_t i = 0; i < std::min(sentences.size(), most); ++i) say("  " + sentences[i]);
  if (sentences.size() > most) say(fmt::format("  and {} more", sentences.size() - most));
}

void say_reason(const timetable::Reason& reason, const std::string& noun) {
  say("no valid timetable exists" + (reason.sentence.empty() ? "" : ": " + reason.sentence));
  say_list(reason.rules);
  if (reason.events.empty()) return;
  constexpr std::size_t most_listed = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(reason.events.size(), most_listed); ++i)
    list += (i == 0 ? "" : ", ") + reason.events[i];
  say(fmt::format("  {}s: {}{}", noun, list,
                  reason.events.size() > most_listed ? " and more" : ""));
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
  if (output_ == "-") output_.reset();
  if (!settings_.time_limit && !settings_.steps) {
    settings_.time_limit = default_scheduling_seconds;
    unlimited_ = true;
  }
  budget_.emplace(settings_.limits());
  Lines* given = open(check_ ? check_ : from_);
  read(*open(file_));
  if (calendars_) {
    term_ = calendar_term();
    earlier_calendars_ = read_calendars(*calendars_);
  }
  if (check_) return check(*given, output);
  if (from_) {
    auto [timetable, surplus, warnings] = read_answer(*given, true);
    say_each(warnings);
    if (!surplus.empty()) say("these rows of the earlier timetable are left out:");
    say_list(surplus, 10);
    old_ = std::move(timetable);
  }
  if (calendars_ && !settings_.plan) make_folder(*calendars_);
  return search(output);
}

std::string SchedulingCommand::cost_label(timetable::Cost cost) const {
  const Json value = stated(cost);
  return value.is_number_float() ? fmt::format("{:.4f}", value.get<double>()) : value.dump();
}

std::string SchedulingCommand::title() const {
  return title_.value_or(problem().noun == "exam" ? "Exam timetable" : "Timetable");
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
  if (score.hard_violations == 0) hand_out({title(), given.timetable, score});
  if (score.hard_violations > 0 && (output_ || calendars_))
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

/// The folder is the record of what was handed out. Without it, the timetable that was repaired
/// gives the UIDs, but not how often it had been repaired before.
Calendars SchedulingCommand::revised_calendars(const timetable::Timetable& answer) const {
  Calendars revised = calendars(answer, *term_);
  if (!old_ || !earlier_calendars_.empty()) {
    revise(revised, earlier_calendars_);
    return revised;
  }
  revise(revised, calendars(*old_, *term_));
  outrank_earlier_versions(revised);
  say(*calendars_ +
      " has no earlier calendars, so every entry is marked as revised; write into their folder to "
      "mark only what has changed");
  return revised;
}

/// A partial timetable never replaces a file, and gets no calendars.
void SchedulingCommand::hand_out(const timetable::detail::Handout& handout) {
  FileSet files;
  if (output_) {
    std::filesystem::path path = *output_;
    if (std::error_code unknown; handout.partial != nullptr && is_regular_file(path, unknown)) {
      path.replace_extension(".partial" + path.extension().string());
      say(fmt::format("{} is kept; the partial timetable goes to {}", *output_, path.string()));
    }
    const bool as_page = output_ends_with(".html") || output_ends_with(".htm");
    files.add(path, as_page ? page(handout) : text(handout.timetable, handout.partial));
  }
  if (calendars_ && handout.partial == nullptr) {
    make_folder(*calendars_);
    for (const auto& [name, calendar] : revised_calendars(handout.timetable))
      files.add(std::filesystem::path(*calendars_) / name, icalendar(calendar));
  }
  files.commit();
}

Json SchedulingCommand::answer_fields(const timetable::Result& result) const {
  Json answer = Json::object();
  if (!result.reason.sentence.empty())
    answer = {{"reason", result.reason.sentence}, {"clashing_rules", result.reason.rules}};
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
  Json list = Json::array();
  for (timetable::Index event = 0; event < places.size(); ++event) {
    if (places[event]) list.push_back(about(event, where(places[event])));
  }
  answer["timetable"] = std::move(list);
  if (result.partial) {
    answer.update({{"partial", true}, {"unplaced", Json::array()}});
    for (const auto& [event, obstacles] : result.partial->unplaced)
      answer["unplaced"].push_back(about(event, {{"obstacles", obstacles}}));
  }
  if (!old_) return answer;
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
  if (places != nullptr && old_) {
    for (const auto& move : timetable::detail::moves(problem(), *old_, *places))
      changes.push_back(move_sentence(problem(), move));
  }
  if (places != nullptr) hand_out({title(), *places, result.score, partial, changes});
  if (settings_.json) {
    output.write(json_line(result.status, answer_fields(result), result.stats));
  } else if (places != nullptr && !output_) {
    output.write(text(*places, partial));
  }
  output.flush();
  report_stats(settings_, result.stats);
  if (result.status == csp::Status::unknown) {
    const Exit exit = report_stopped(settings_, result.stats, "a valid timetable was found");
    if (partial != nullptr) say_partial(problem(), result);
    return exit;
  }
  if (!result.timetable) {
    say_reason(result.reason, problem().noun);
    return Exit::negative;
  }
  if (settings_.json) return Exit::answered;
  if (old_) say(counted(std::ssize(changes), "move"));
  say_list(changes);
  say(summary_ + "cost " + cost_label(result.score.cost) +
      (result.status == csp::Status::optimal ? ", optimal" : ""));
  return Exit::answered;
}

}  // namespace ferz::cli
