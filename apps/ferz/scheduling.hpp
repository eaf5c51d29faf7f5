#pragma once

#include "apps/ferz/progress.hpp"
#include "apps/ferz/report.hpp"
#include "apps/ferz/table_sources.hpp"
#include "problems/common/detail/output.hpp"
#include "problems/timetable/detail/calendars.hpp"
#include "problems/timetable/detail/pages.hpp"

namespace ferz::cli {

/// What `ferz timetable` and `ferz exams` share: all but their formats.
class SchedulingCommand {
 public:
  virtual ~SchedulingCommand() = default;

  Exit run(Output& output);

 protected:
  void add_common_flags(CLI::App& command, const char* about_file);

  /// The table that an option names, or else the sheet of that name in the main workbook, or null.
  /// Its lines last as long as the command.
  Lines* open(const std::optional<std::string>& path, std::string_view sheet);
  /// The first line that is not blank, which stays unread.
  static std::string first_words(Lines& lines);
  /// Throws Error if one of these options was given.
  void refuse(const std::vector<std::string>& options, std::string_view format) const;
  [[nodiscard]] bool has_output(std::string_view extension) const;
  /// When each period of a day starts and ends, if the user has said so.
  [[nodiscard]] std::vector<std::pair<int, int>> bells(std::optional<int> periods) const;
  /// From the options, with this many periods a day of so many minutes unless those say otherwise.
  /// It tells the user what it has assumed, unless the files have dates or times of their own.
  [[nodiscard]] timetable::detail::Term term(std::optional<int> periods, int minutes,
                                             bool dated = false, bool timed = false) const;

  virtual void read(Lines& lines) = 0;
  [[nodiscard]] virtual const timetable::Problem& problem() const = 0;
  virtual timetable::Given read_answer(Lines& lines, bool outdated) = 0;
  /// It may change the problem, and set what the format adds.
  virtual timetable::Result solve(const timetable::Request& request) {
    return timetable::solve(problem(), request);
  }
  /// Whether the format can say that a timetable is partial.
  [[nodiscard]] virtual bool shows_partial() const = 0;
  [[nodiscard]] virtual std::string text(const timetable::Timetable& answer,
                                         const timetable::Partial* partial,
                                         std::string_view extension) const = 0;
  [[nodiscard]] virtual std::vector<workbook::Tab> tabs(
      const timetable::detail::Handout& handout) const = 0;
  [[nodiscard]] virtual std::vector<workbook::Tab> blank_tabs() const = 0;
  /// Adds the outputs that only this command has, for a valid timetable.
  virtual void add_lists(const timetable::Timetable& /*answer*/, FileSet& /*files*/) const {}
  /// The times of a day's periods, if the timetable does not have its own.
  [[nodiscard]] virtual std::vector<std::string> times() const { return {}; }
  [[nodiscard]] virtual std::string page(const timetable::detail::Handout& handout) const = 0;
  /// Throws Error now if the calendars could not be made later.
  [[nodiscard]] virtual timetable::detail::Term calendar_term() const = 0;
  [[nodiscard]] virtual Calendars calendars(const timetable::Timetable& answer,
                                            const timetable::detail::Term& term) const = 0;
  /// The fields that name an event, and those that say where it is.
  [[nodiscard]] virtual Json event_fields(timetable::Index event) const = 0;
  [[nodiscard]] virtual Json place_fields(timetable::Placement place) const = 0;
  /// A cost as the format's users state it.
  [[nodiscard]] virtual Json stated(timetable::Cost cost) const { return cost; }

  std::string file_;
  std::optional<std::string> rooms_;
  std::optional<std::string> rules_;
  std::vector<std::string> times_;
  TableSources sources_;
  /// What a format adds to the JSON, and says before the cost.
  Json extra_fields_ = Json::object();
  std::string summary_;

 private:
  Exit check(Lines& lines, Output& output);
  Exit search(Output& output);
  Exit print(const timetable::Result& result, Output& output);
  Exit write_template() const;
  void read_inputs();
  [[nodiscard]] timetable::detail::Handout handout_of(const timetable::Timetable& answer,
                                                      const timetable::Score& score) const;
  [[nodiscard]] std::string contents(const std::string& path,
                                     const timetable::detail::Handout& handout) const;
  /// The name with a word before its ending, which is no input's.
  [[nodiscard]] std::string beside(const std::string& path, std::string_view word) const;
  void hand_out(const timetable::detail::Handout& handout);
  void offer(const timetable::Compromise& compromise) const;
  [[nodiscard]] Calendars revised_calendars(const timetable::Timetable& answer) const;
  [[nodiscard]] Json answer_fields(const timetable::Result& result) const;
  [[nodiscard]] Json score_fields(const timetable::Score& score) const;
  [[nodiscard]] std::string cost_label(timetable::Cost cost) const;
  [[nodiscard]] std::string title() const;

  CLI::App* command_ = nullptr;
  Settings settings_;
  bool first_valid_ = false;
  std::vector<std::string> outputs_;
  /// Whether the timetable goes to standard output.
  bool prints_ = false;
  std::optional<std::string> template_;
  std::optional<std::string> encoding_;
  std::optional<std::string> check_;
  std::optional<std::string> from_;
  std::optional<std::string> calendars_;
  std::optional<std::string> title_;
  std::optional<std::string> start_date_;
  std::optional<std::string> time_zone_;
  int weeks_ = 12;
  /// The timetable of --from, and what has changed since it other than times and rooms.
  std::optional<timetable::Timetable> old_;
  std::vector<std::string> other_changes_;
  std::optional<timetable::detail::Term> term_;
  Calendars earlier_calendars_;
  /// Reading counts against the time limit.
  std::optional<csp::Budget> budget_;
  /// Whether the user has set no limit.
  bool unlimited_ = false;
};

}  // namespace ferz::cli
