#include <algorithm>

#include "problems/common/detail/dates.hpp"
#include "problems/timetable/detail/invigilation.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/page_frame.hpp"
#include "problems/timetable/detail/tables.hpp"

namespace ferz::timetable::detail {
namespace {

class ExamLists {
 public:
  ExamLists(const Session& session, const Handout& handout)
      : session_(session),
        problem_(session.problem),
        handout_(handout),
        timetable_(handout.timetable),
        sittings_(problem_.periods()),
        students_(timetable_.size()) {
    for (const Sitting& sitting : session.sittings) sittings_[sitting.period] = &sitting;
    for (const Resource& student : problem_.resources) {
      for (const Index exam : student.events) ++students_[exam];
    }
  }

  [[nodiscard]] Chapter chapter(std::string heading, const std::vector<Resource>& owners,
                                bool for_students) const {
    Chapter chapter{.heading = std::move(heading), .small = for_students};
    for (const Index number : in_name_order(owners))
      chapter.sheets.push_back({owners[number].name, list(owners[number].events, !for_students)});
    return chapter;
  }

 private:
  [[nodiscard]] std::string when(Index exam) const {
    if (!timetable_[exam]) return "not placed";
    const Sitting& sitting = *sittings_[timetable_[exam]->period];
    if (!sitting.date)
      return problem_.days > 1 ? problem_.day_names[sitting.period / problem_.periods_per_day] +
                                     ", period " + sitting.name
                               : "period " + sitting.name;
    if (!sitting.start)
      return spoken_date(*sitting.date) + ", " + problem_.period_names[sitting.period];
    const int minutes =
        session_.minutes[exam] > 0 ? session_.minutes[exam] : sitting.length.value_or(0);
    return fmt::format(
        "{}, {}{}", spoken_date(*sitting.date), clock_time(*sitting.start),
        minutes > 0 ? "\xe2\x80\x93" + clock_time((*sitting.start + minutes) % 1440) : "");
  }

  [[nodiscard]] std::string list(std::vector<Index> exams, bool with_numbers) const {
    const auto period = [&](Index exam) {
      return timetable_[exam] ? timetable_[exam]->period : -1;
    };
    std::stable_sort(exams.begin(), exams.end(),
                     [&](Index a, Index b) { return period(a) < period(b); });
    const bool with_rooms = !problem_.rooms.empty();
    std::string html =
        fmt::format("<table><thead><tr><th>When</th><th>Exam</th>{}{}</tr></thead><tbody>\n",
                    with_rooms ? "<th>Room</th>" : "", with_numbers ? "<th>Students</th>" : "");
    for (const Index exam : exams) {
      const bool moved = handout_.has_moved(exam);
      html += fmt::format("<tr{}><td>{}</td><td>{}{}</td>", moved ? " class=\"moved\"" : "",
                          page_text(when(exam)), page_text(problem_.events[exam].name),
                          moved ? " <em>moved</em>" : "");
      const auto room = timetable_[exam] ? timetable_[exam]->room : std::nullopt;
      if (with_rooms) html += "<td>" + (room ? page_text(problem_.rooms[*room]) : "") + "</td>";
      if (with_numbers) html += fmt::format("<td>{}</td>", students_[exam]);
      html += "</tr>\n";
    }
    return html + "</tbody></table>";
  }

  const Session& session_;
  const Problem& problem_;
  const Handout& handout_;
  const Timetable& timetable_;
  /// By period.
  std::vector<const Sitting*> sittings_;
  std::vector<int> students_;
};

}  // namespace

std::string session_page(const Session& session, const Handout& handout) {
  const ExamLists lists(session, handout);
  const Resource all{"All exams", every(handout.timetable.size())};
  return framed_page(
      session.problem, handout,
      {lists.chapter("Session", {all}, false),
       lists.chapter("Rooms", room_users(session.problem, handout.timetable), false),
       lists.chapter("Invigilators", watched_exams(session, handout.timetable), false),
       lists.chapter("Students", session.problem.resources, true)});
}

}  // namespace ferz::timetable::detail
