// The options of the scheduling commands, and the files and dates that they name.

#include <algorithm>

#include "apps/ferz/scheduling.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::cli {
namespace {

std::pair<int, int> bell_of(std::string_view text) {
  const auto ends = split(text, "-");
  const auto start = ends.size() == 2 ? parse_time(ends[0]) : std::nullopt;
  const auto end = ends.size() == 2 ? parse_time(ends[1]) : std::nullopt;
  if (!start || !end || *start >= *end)
    throw Error("--times takes times such as 08:30-09:15, not " + quote(text));
  return {*start, *end};
}

Date first_day_of(const std::optional<std::string>& text) {
  if (!text) {
    const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
    return today + (std::chrono::Monday - std::chrono::weekday(today));
  }
  const auto [a, b] = parse_date(*text);
  if (a.has_value() == b.has_value() && (!a || a != b))
    throw Error("--start-date takes a date such as 2027-01-04, not " + quote(*text));
  return a ? *a : *b;
}

}  // namespace

void SchedulingCommand::add_common_flags(CLI::App& command, const char* about_file) {
  command_ = &command;
  OutputKind output{"CSV (.csv), a page (.html) or a workbook (.xlsx)",
                    {".csv", ".html", ".htm", ".xlsx"},
                    "--from",
                    true};
  if (command.get_name() == "timetable") {
    output.formats =
        "CSV (.csv), a page (.html), a workbook (.xlsx), or a FET file (.fet) for one that it read";
    output.endings.emplace_back(".fet");
  }
  auto* file = reads(command.add_option("FILE", file_, about_file))->type_name("");
  writes(command.add_option("--template", template_,
                            "Only write a workbook to fill in, with examples"),
         {"a workbook (.xlsx)", {".xlsx"}})
      ->excludes(file);
  reads(command.add_option("--rooms", rooms_, "A table with the columns room, seats, kind"))
      ->type_name("FILE");
  reads(command.add_option("--rules", rules_, "A table with a rule in each row"))
      ->type_name("FILE");
  add_text(command, "--encoding", encoding_,
           "Of the CSV files, such as windows-1252 or utf-16 (default: utf-8)")
      ->type_name("NAME");
  auto* from =
      reads(command.add_option("--from", from_,
                               "Repair this earlier timetable with as few moves as can be"))
          ->type_name("FILE");
  auto* first =
      command.add_flag("--first-valid", first_valid_, "Stop at the first valid timetable");
  auto* check =
      reads(command.add_option("--check", check_, "Score the timetable in a file, rule by rule"));
  writes(command.add_option("--output", outputs_,
                            "Write the timetable as .csv, .html or .xlsx; it may be repeated"),
         std::move(output))
      ->allow_extra_args(false);
  command.add_option("--title", title_, "The title of the page")->type_name("TEXT");
  auto* calendars =
      fills(command.add_option("--calendars", calendars_,
                               "Write iCalendar files to this folder, or update them"),
            ".ics");
  add_text(command, "--start-date", start_date_,
           "The calendars' first day (default: the coming Monday)")
      ->type_name("DATE")
      ->needs(calendars);
  command
      .add_option("--times", times_, "The times of a day's periods: 08:30-09:15,09:20-10:05,...")
      ->type_name("LIST")
      ->delimiter(',')
      ->allow_extra_args(false);
  if (command.get_name() != "timetable") command.get_option("--times")->needs(calendars);
  add_text(command, "--timezone", time_zone_,
           "The calendars' zone, such as Europe/London (default: where they are opened)")
      ->type_name("ZONE")
      ->needs(calendars);
  if (command.get_name() == "timetable")
    add_integer(command, "--weeks", &weeks_, 1, 520,
                "The weeks that the calendars run for (default: 12)")
        ->needs(calendars);
  settings_.add_to(command);
  check->type_name("FILE")->excludes(first, from, command.get_option("--trace"));
}

Lines* SchedulingCommand::open(const std::optional<std::string>& path, std::string_view sheet) {
  return path ? &sources_.open(*path, sheet, encoding_) : sources_.further_sheet(file_, sheet);
}

std::string SchedulingCommand::first_words(Lines& lines) {
  for (const std::string& line : lines.peek(50)) {
    if (!trim(line).empty()) return lower_case(trim(line));
  }
  return {};
}

void SchedulingCommand::refuse(const std::vector<std::string>& options,
                               std::string_view format) const {
  for (const std::string& option : options) {
    if (command_->count(option) > 0)
      throw Error(fmt::format("{} does not go with {}", option, format));
  }
}

bool SchedulingCommand::has_output(std::string_view extension) const {
  return std::ranges::any_of(
      outputs_, [&](const auto& path) { return lower_case(path).ends_with(extension); });
}

std::vector<std::pair<int, int>> SchedulingCommand::bells(std::optional<int> periods) const {
  const char* source = command_->count("--times") > 0 ? "--times" : "the sheet 'times'";
  std::vector<std::pair<int, int>> all;
  for (const std::string& text : times_) {
    const auto bell = bell_of(text);
    if (!all.empty() && bell.first < all.back().second)
      throw Error(fmt::format("in {}, {} starts before the period before it has ended", source,
                              quote(text)));
    all.push_back(bell);
  }
  if (!times_.empty() && periods && std::ssize(times_) != *periods)
    throw Error(
        fmt::format("{} has {} times, and a day has {} periods", source, times_.size(), *periods));
  return all;
}

timetable::detail::Term SchedulingCommand::term(std::optional<int> periods, int minutes, bool dated,
                                                bool timed) const {
  timetable::detail::Term term{first_day_of(start_date_), weeks_, bells(periods)};
  if (time_zone_) check_time_zone(term.zone = *time_zone_);
  minutes = std::max(std::min(minutes, 15 * 60 / periods.value_or(1)), 1);
  for (int i = 0; times_.empty() && i < periods.value_or(1); ++i)
    term.bells.emplace_back(9 * 60 + i * minutes, 9 * 60 + (i + 1) * minutes);
  if (!dated && !start_date_)
    say(fmt::format("the calendars start on {}; --start-date sets another day",
                    spoken_date(term.first_day)));
  if (!timed && times_.empty())
    say(fmt::format("the calendars' periods take {} minutes each from 09:00; --times sets others",
                    minutes));
  return term;
}

}  // namespace ferz::cli
