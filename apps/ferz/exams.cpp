// ferz exams: an exam session, from a workbook or from CSV or Toronto files.

#include <filesystem>

#include "apps/ferz/commands.hpp"
#include "apps/ferz/scheduling.hpp"
#include "apps/ferz/templates.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/sittings.hpp"
#include "problems/timetable/detail/tables.hpp"
#include "problems/timetable/fewest.hpp"
#include "problems/timetable/toronto.hpp"

namespace ferz::cli {
namespace {

class ExamsCommand final : public SchedulingCommand {
 public:
  void add_flags(CLI::App& command) {
    reads(command.add_option(
              "--periods", periods_,
              "The number of periods, or a CSV file of their dates (default: the fewest)"))
        ->type_name("N|FILE");
    add_integer(command, "--per-day", &per_day_, 1, 64,
                "How many of the numbered periods make a day");
    add_common_flags(
        command, "A workbook, the enrolments as CSV, or a Toronto .stu file; - for standard input");
    reads(command.add_option("--invigilators", invigilators_,
                             "A table with the columns invigilator, unavailable"))
        ->type_name("FILE");
    writes(command.add_option("--seating", seating_, "Write each student's room and seat"),
           csv_output());
    writes(command.add_option("--duties", duties_, "Write who invigilates where"), csv_output());
    command.footer(R"(The enrolments have the columns student, exam. It prints exam, period, room.
It takes at most 60 s by default. A .crs file beside a .stu file must agree with it.

Examples:
  ferz exams --template session.xlsx
  ferz exams session.xlsx --output exams.xlsx --output exams.html
  ferz exams enrolments.csv > exams.csv
  ferz exams enrolments.csv --periods 18 --per-day 2 --rules rules.csv
  ferz exams enrolments.csv --periods periods.csv --rooms rooms.csv --output exams.html
  ferz exams enrolments.csv --periods periods.csv --check exams.csv --calendars ics
  ferz exams hec-s-92.stu --periods 18 --output hec.sol)");
  }

 private:
  /// An answer that is read without --periods may use any of these.
  static constexpr int periods_of_any_answer = 1000;

  void read(Lines& lines) override {
    if (!periods_ && sources_.has_sheet(file_, "periods")) periods_ = file_;
    const bool numbered = !periods_ || parse_number(*periods_);
    const auto count = numbered && periods_ ? parse_integer(*periods_).value_or(0) : 1;
    if (count < 1 || count > timetable::Problem::max_periods)
      throw Error(fmt::format("--periods takes a file, or a whole number from 1 to {}",
                              timetable::Problem::max_periods));
    const std::string name = lower_case(file_);
    const std::string words =
        name.ends_with(".csv") || lines.is_sheet() ? "csv" : first_words(lines);
    if (name.ends_with(".stu") || words.find_first_not_of("0123456789 \t,;") == std::string::npos) {
      if (!numbered) throw Error("with a Toronto file, --periods takes a number");
      refuse({"--per-day", "--rooms", "--rules", "--invigilators"}, "a Toronto file");
      read_toronto(lines);
    } else {
      if (!numbered) refuse({"--per-day"}, "a file of periods");
      plan_.emplace(timetable::SessionFiles{&lines, numbered ? nullptr : open(periods_, "periods"),
                                            open(rooms_, "rooms"), open(rules_, "rules"),
                                            open(invigilators_, "invigilators")});
      say_each(plan_->warnings());
    }
    if (!periods_) refuse({"--trace", "--plan"}, "a search for the fewest periods");
    session_ = numbered ? with_periods(static_cast<int>(count)) : plan_->dated();
    if (duties_ && session_.invigilators.empty()) throw Error("--duties needs --invigilators");
  }

  void read_toronto(Lines& lines) {
    std::filesystem::path path = file_;
    const std::string extension = path.extension();
    std::error_code unreadable;
    const bool declared =
        lower_case(extension) == ".stu" &&
        exists(path.replace_extension(extension == ".STU" ? ".CRS" : ".crs"), unreadable);
    toronto_ = timetable::read_toronto(lines, declared ? open(path, {}) : nullptr, 1);
  }

  [[nodiscard]] timetable::Session with_periods(int count) const {
    if (plan_) return plan_->numbered(count, per_day_, !periods_);
    timetable::Session session{toronto_, timetable::detail::numbered_sittings(count)};
    session.problem.periods_per_day = count;
    return session;
  }

  [[nodiscard]] const timetable::Problem& problem() const override { return session_.problem; }
  [[nodiscard]] bool shows_partial() const override { return plan_.has_value(); }

  timetable::Given read_answer(Lines& lines, bool outdated) override {
    timetable::Session wide;
    if (!periods_) {
      wide = {problem(), timetable::detail::numbered_sittings(periods_of_any_answer)};
      wide.problem.periods_per_day = periods_of_any_answer;
    }
    const timetable::Session& session = periods_ ? session_ : wide;
    auto given = plan_ ? read_session_csv(lines, session, outdated)
                       : read_toronto_solution(lines, session.problem);
    int last = 0;
    for (const auto& place : given.timetable) last = std::max(last, place ? place->period : 0);
    if (!periods_) session_ = with_periods(last + 1);
    return given;
  }

  timetable::Result solve(const timetable::Request& request) override {
    if (periods_) return SchedulingCommand::solve(request);
    auto [periods, lower_bound, result] =
        timetable::fewest_periods([&](int count) { return with_periods(count).problem; }, request);
    session_ = with_periods(periods);
    extra_fields_ = {{"periods", periods}, {"lower_bound", lower_bound}};
    summary_ = fmt::format("{}, {}; ", counted(periods, "period"),
                           periods <= lower_bound
                               ? "the fewest possible"
                               : fmt::format("and at least {} are needed", lower_bound));
    return std::move(result);
  }

  [[nodiscard]] std::string text(const timetable::Timetable& answer,
                                 const timetable::Partial* partial,
                                 std::string_view /*extension*/) const override {
    return plan_ ? session_csv(session_, answer, partial) : toronto_solution(problem(), answer);
  }

  [[nodiscard]] std::vector<workbook::Tab> tabs(
      const timetable::detail::Handout& handout) const override {
    namespace tt = timetable::detail;
    std::vector<workbook::Tab> all{
        {"timetable", tt::session_rows(session_, handout.timetable, handout.partial)},
        {.name = "seating",
         .rows = tt::seating_rows(session_, handout.timetable),
         .numeric = {"seat"}}};
    if (!session_.invigilators.empty())
      all.push_back({"duties", tt::duty_rows(session_, handout.timetable)});
    return all;
  }

  [[nodiscard]] std::vector<workbook::Tab> blank_tabs() const override {
    return session_template();
  }

  void add_lists(const timetable::Timetable& answer, FileSet& files) const override {
    namespace tt = timetable::detail;
    if (seating_) files.add(*seating_, tt::csv_text(tt::seating_rows(session_, answer)));
    if (session_.invigilators.empty()) return;
    const auto duties = tt::duty_rows(session_, answer);
    if (duties_) files.add(*duties_, tt::csv_text(duties));
    std::vector<std::string> open;
    for (const Row& duty : duties) {
      if (duty.back().empty()) open.push_back(duty[0] + (duty[1].empty() ? "" : ", in " + duty[1]));
    }
    if (open.empty()) return;
    say(fmt::format(
        "no invigilator is left for {} of {} duties; add some, or raise the rule 'invigilators':",
        open.size(), duties.size() - 1));
    say_list(open, 10);
  }

  [[nodiscard]] std::string page(const timetable::detail::Handout& handout) const override {
    return session_page(session_, handout);
  }

  [[nodiscard]] timetable::detail::Term calendar_term() const override {
    const auto& sittings = session_.sittings;
    const bool dated = sittings[0].date.has_value();
    const bool timed = std::all_of(sittings.begin(), sittings.end(),
                                   [](const auto& sitting) { return sitting.start.has_value(); });
    return term(dated ? problem().periods_per_day : per_day_, 180, dated, timed);
  }

  [[nodiscard]] Calendars calendars(const timetable::Timetable& answer,
                                    const timetable::detail::Term& days) const override {
    return session_calendars(session_, answer, days);
  }

  [[nodiscard]] Json event_fields(timetable::Index event) const override {
    return {{"exam", problem().events[event].name}};
  }

  /// A period is a number, unless a file names it.
  [[nodiscard]] Json place_fields(timetable::Placement place) const override {
    Json fields{{"period", place.period + 1}};
    const auto& sittings = session_.sittings;
    const auto sitting = std::partition_point(
        sittings.begin(), sittings.end(), [&](const auto& s) { return s.period < place.period; });
    if (sitting != sittings.end() && sitting->date)
      fields = {{"period", sitting->name}, {"date", iso_date(*sitting->date)}};
    if (plan_) fields["room"] = place.room ? Json(problem().rooms[*place.room]) : Json();
    return fields;
  }

  [[nodiscard]] Json stated(timetable::Cost cost) const override {
    return plan_
               ? Json(cost)
               : Json(static_cast<double>(cost) / static_cast<double>(problem().resources.size()));
  }

  std::optional<std::string> periods_;
  std::optional<int> per_day_;
  std::optional<std::string> invigilators_;
  std::optional<std::string> seating_;
  std::optional<std::string> duties_;
  /// One of these two has what was read.
  std::optional<timetable::SessionPlan> plan_;
  timetable::Problem toronto_;
  timetable::Session session_;
};

}  // namespace

Command exams_command(CLI::App& program) {
  return make_command<ExamsCommand>(program, "exams",
                                    "Spread exams so that no student has a clash");
}

}  // namespace ferz::cli
