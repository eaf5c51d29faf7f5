// ferz timetable: a week of lessons, from CSV, FET or ITC files.

#include "apps/ferz/commands.hpp"
#include "apps/ferz/scheduling.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/fet.hpp"
#include "problems/timetable/detail/itc_school.hpp"
#include "problems/timetable/itc.hpp"

namespace ferz::cli {
namespace {

class TimetableCommand final : public SchedulingCommand {
 public:
  void add_flags(CLI::App& command) {
    command.add_option("--days", days_, "The names of the days (default: Mon,Tue,Wed,Thu,Fri)")
        ->type_name("LIST");
    add_integer(command, "--periods", &periods_, 1, timetable::Problem::max_periods,
                "The number of periods a day");
    add_common_flags(
        command, "The lessons as CSV, a FET file, or an ITC-2007 .ctt file; - for standard input");
    command.add_flag("--ignore-unsupported", ignore_unsupported_,
                     "Go on without the rules of a FET file that are not supported");
    command.footer(
        R"(The lessons have the columns subject, teacher, class, per_week, and may have length, room and
students. It prints day, period, subject, teacher, class, room. It takes at most 60 s by default.

Examples:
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
    const std::string words = name.ends_with(".csv") ? "" : first_words(lines);
    const bool is_xml =
        words.starts_with("<?xml") || words.starts_with("<fet") || words.starts_with("<!doctype");
    format_ = name.ends_with(".fet") || is_xml                       ? Format::fet
              : name.ends_with(".ctt") || words.starts_with("name:") ? Format::itc
                                                                     : Format::csv;
    if (format_ != Format::fet && output_ends_with(".fet"))
      throw Error("only a FET file can be written back as .fet");
    if (format_ == Format::csv) return read_sheets(lines);
    refuse({"--days", "--periods", "--rooms", "--rules"},
           format_ == Format::fet ? "a FET file" : "an ITC file");
    if (format_ == Format::fet) return read_fet(lines);
    fet_.school = timetable::detail::itc_school(timetable::read_itc(lines));
  }

  void read_sheets(Lines& lines) {
    if (periods_ == 0) throw Error("--periods is needed: the number of periods a day");
    std::vector<std::string> days;
    for (const auto day : split(days_, ",;")) {
      if (!trim(day).empty()) days.emplace_back(trim(day));
    }
    const auto count = days.size() == 1 ? parse_integer(days[0]) : std::nullopt;
    if (days.empty() || count > 1 || lower_case(days_) == "mon-fri")
      throw Error("--days takes the name of each day, such as Mon,Tue,Wed,Thu,Fri");
    fet_.school = timetable::read_school({&lines, open(rooms_), open(rules_)}, days, periods_);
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
                                 const timetable::Partial* partial) const override {
    if (format_ == Format::itc) return itc_solution(problem(), answer);
    return output_ends_with(".fet") ? locked_fet(fet_, answer)
                                    : school_csv(school(), answer, partial);
  }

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

  std::string days_ = "Mon,Tue,Wed,Thu,Fri";
  int periods_ = 0;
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
