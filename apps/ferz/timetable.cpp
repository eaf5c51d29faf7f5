// ferz timetable: a week of lessons, from a workbook or from CSV, FET or ITC files.

#include "apps/ferz/commands.hpp"
#include "apps/ferz/scheduling.hpp"
#include "apps/ferz/templates.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/fet.hpp"
#include "problems/timetable/detail/itc_school.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/sittings.hpp"
#include "problems/timetable/detail/tables.hpp"
#include "problems/timetable/itc.hpp"

namespace ferz::cli {
namespace {

class TimetableCommand final : public SchedulingCommand {
 public:
  void add_flags(CLI::App& command) {
    add_text(command, "--days", days_, "The names of the days (default: Mon,Tue,Wed,Thu,Fri)")
        ->type_name("LIST");
    add_text(command, "--periods", periods_,
             "The number of periods a day, or of each day: 6,6,6,6,4")
        ->type_name("N");
    add_integer(command, "--cycle", &cycle_, 1, timetable::SchoolWeek::max_cycle,
                "The weeks after which the timetable repeats (default: 1)");
    add_common_flags(command,
                     "A workbook, the lessons as CSV, a FET file, or an ITC-2007 .ctt file; - for "
                     "standard input");
    command.add_flag("--ignore-unsupported", ignore_unsupported_,
                     "Go on without the rules of a FET file that are not supported");
    command.footer(
        R"(The lessons have the columns subject, teacher, class, per_week, and may have length, room,
students and block. It prints day, period, subject, teacher, class, room. It takes at most 60 s by
default.

Examples:
  ferz timetable --template school.xlsx
  ferz timetable school.xlsx --output week.xlsx --output week.html
  ferz timetable lessons.csv --days Mon,Tue,Wed,Thu,Fri --periods 6 > week.csv
  ferz timetable lessons.csv --periods 6 --rooms rooms.csv --rules rules.csv --output week.html
  ferz timetable lessons.csv --periods 6 --rules rules.csv --from week.csv
  ferz timetable lessons.csv --periods 6 --check week.csv --calendars ics --start-date 2027-01-04
  ferz timetable school.fet --first-valid --output locked.fet
  ferz timetable comp01.ctt --time-limit 10 --output comp01.sol)");
  }

 private:
  enum class Format : std::uint8_t { csv, fet, itc };

  void read(Lines& lines) override {
    const std::string name = lower_case(file_);
    const std::string words = name.ends_with(".csv") || lines.is_sheet() ? "" : first_words(lines);
    const bool is_xml =
        words.starts_with("<?xml") || words.starts_with("<fet") || words.starts_with("<!doctype");
    format_ = name.ends_with(".fet") || is_xml                       ? Format::fet
              : name.ends_with(".ctt") || words.starts_with("name:") ? Format::itc
                                                                     : Format::csv;
    if (format_ != Format::fet && has_output(".fet"))
      throw Error("only a FET file can be written back as .fet");
    if (format_ == Format::csv) {
      read_sheets(lines);
    } else {
      refuse({"--days", "--periods", "--cycle", "--rooms", "--rules"},
             format_ == Format::fet ? "a FET file" : "an ITC file");
      if (format_ == Format::fet) read_fet(lines);
      if (format_ == Format::itc)
        fet_.school = timetable::detail::itc_school(timetable::read_itc(lines));
    }
    for (const auto& [start, end] : bells(problem().periods_per_day))
      spoken_times_.push_back(clock_time(start) + "\xe2\x80\x93" + clock_time(end));
  }

  /// The flags come before a workbook's sheet `days`.
  timetable::SchoolWeek read_week() {
    timetable::SchoolWeek week{.cycle = cycle_};
    if (Lines* lines = days_ || periods_ ? nullptr : open(std::nullopt, "days")) {
      std::vector<std::string> warnings;
      for (Sheet sheet(*lines, {{{"day", "days"}, true}, {{"periods"}, true}}, &warnings);
           const Record* row = sheet.next();) {
        week.days.push_back(row->text("day"));
        week.periods.push_back(row->integer("periods", 1, timetable::Problem::max_periods));
      }
      say_each(warnings);
      return week;
    }
    const std::string names = days_.value_or("Mon,Tue,Wed,Thu,Fri");
    for (const auto day : split(names, ",;")) {
      if (!trim(day).empty()) week.days.emplace_back(trim(day));
    }
    const auto count = week.days.size() == 1 ? parse_integer(week.days[0]) : std::nullopt;
    if (week.days.empty() || count > 1 || lower_case(names) == "mon-fri")
      throw Error("--days takes the name of each day, such as Mon,Tue,Wed,Thu,Fri");
    const std::string numbers = periods_.value_or("");
    for (const auto word : split(numbers, ",; ")) {
      const auto number = parse_integer(word).value_or(0);
      if (number < 1 || number > timetable::Problem::max_periods)
        throw Error(fmt::format("--periods takes whole numbers from 1 to {}, not {}",
                                timetable::Problem::max_periods, quote(word)));
      week.periods.push_back(static_cast<int>(number));
    }
    if (week.periods.empty()) throw Error("--periods is needed: the number of periods a day");
    return week;
  }

  void read_times(Lines& lines) {
    std::vector<std::string> warnings;
    for (Sheet sheet(lines, {{{"start"}, true}, {{"end"}, true}}, &warnings);
         const Record* row = sheet.next();) {
      const auto start = timetable::detail::time_in(*row, "start");
      const auto end = timetable::detail::time_in(*row, "end");
      if (!start || end <= start) throw row->error("a period needs a start, and an end after it");
      times_.push_back(clock_time(*start) + '-' + clock_time(*end));
    }
    say_each(warnings);
  }

  void read_sheets(Lines& lines) {
    const auto week = read_week();
    if (Lines* times = times_.empty() ? open(std::nullopt, "times") : nullptr) read_times(*times);
    fet_.school =
        timetable::read_school({&lines, open(rooms_, "rooms"), open(rules_, "rules")}, week);
    say_each(school().warnings);
  }

  void read_fet(Lines& lines) {
    fet_ = timetable::detail::read_fet(lines);
    say_each(school().warnings);
    if (fet_.unsupported.empty()) return;
    std::string list;
    for (const auto& [kind, counts] : fet_.unsupported) {
      list += fmt::format("{}{} ({}, of which {} hard)", list.empty() ? "" : ", ", kind, counts.all,
                          counts.hard);
      extra_fields_["ignored"][kind] = counts.all;
    }
    if (!ignore_unsupported_)
      throw Error(fmt::format(
          "{}: these rules are not supported: {}; --ignore-unsupported goes on without them",
          lines.name(), list));
    say("going on without these rules: " + list);
  }

  [[nodiscard]] const timetable::School& school() const { return fet_.school; }
  [[nodiscard]] const timetable::Problem& problem() const override { return school().problem; }
  [[nodiscard]] bool shows_partial() const override { return format_ != Format::itc; }

  timetable::Given read_answer(Lines& lines, bool outdated) override {
    return format_ == Format::itc ? read_itc_solution(lines, problem())
                                  : read_school_csv(lines, school(), outdated);
  }

  [[nodiscard]] std::string text(const timetable::Timetable& answer,
                                 const timetable::Partial* partial,
                                 std::string_view extension) const override {
    if (format_ == Format::itc) return itc_solution(problem(), answer);
    return extension == ".fet" ? locked_fet(fet_, answer) : school_csv(school(), answer, partial);
  }

  [[nodiscard]] std::vector<workbook::Tab> tabs(
      const timetable::detail::Handout& handout) const override {
    namespace tt = timetable::detail;
    const auto& answer = handout.timetable;
    std::vector<workbook::Tab> all{{.name = "timetable",
                                    .rows = tt::school_rows(school(), answer, handout.partial),
                                    .numeric = {"period"}}};
    const auto add = [&](const char* name, const std::vector<timetable::Resource>& owners) {
      if (!owners.empty())
        all.push_back({name, tt::grid_rows(school(), answer, owners, handout.times),
                       workbook::Tab::Layout::grids});
    };
    add("classes", school().classes);
    add("teachers", school().teachers);
    add("rooms", tt::room_users(problem(), answer));
    return all;
  }

  [[nodiscard]] std::vector<workbook::Tab> blank_tabs() const override { return school_template(); }
  [[nodiscard]] std::vector<std::string> times() const override { return spoken_times_; }

  [[nodiscard]] std::string page(const timetable::detail::Handout& handout) const override {
    return school_page(school(), handout);
  }

  [[nodiscard]] timetable::detail::Term calendar_term() const override {
    timetable::detail::Term weeks = term(problem().periods_per_day, 60);
    timetable::detail::first_dates(problem().day_names, weeks.first_day);
    return weeks;
  }

  [[nodiscard]] Calendars calendars(const timetable::Timetable& answer,
                                    const timetable::detail::Term& weeks) const override {
    return school_calendars(school(), answer, weeks);
  }

  [[nodiscard]] Json event_fields(timetable::Index event) const override {
    const auto& [subject, teachers, classes, id] = school().lessons[event];
    if (format_ == Format::itc) return {{"course", subject}};
    Json fields{{"subject", subject},
                {"teacher", teachers},
                {"class", classes},
                {"length", problem().events[event].length}};
    if (!id.empty()) fields["id"] = id;
    return fields;
  }

  [[nodiscard]] Json place_fields(timetable::Placement place) const override {
    const int day = place.period / problem().periods_per_day;
    const int period = place.period % problem().periods_per_day;
    const Json room = place.room ? Json(problem().rooms[*place.room]) : Json();
    if (format_ == Format::itc) return {{"room", room}, {"day", day}, {"period", period}};
    return {{"day", problem().day_names[day]}, {"period", period + 1}, {"room", room}};
  }

  std::optional<std::string> days_;
  std::optional<std::string> periods_;
  int cycle_ = 1;
  std::vector<std::string> spoken_times_;
  bool ignore_unsupported_ = false;
  Format format_ = Format::csv;
  /// Only its school, unless the format is FET's.
  timetable::detail::FetSchool fet_;
};

}  // namespace

Command timetable_command(CLI::App& program) {
  return make_command<TimetableCommand>(program, "timetable",
                                        "Give each lesson a period and a room");
}

}  // namespace ferz::cli
