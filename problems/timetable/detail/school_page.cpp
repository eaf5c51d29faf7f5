#include <map>

#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/page_frame.hpp"

namespace ferz::timetable::detail {
namespace {

class WeekGrids {
 public:
  WeekGrids(const School& school, const Timetable& timetable)
      : school_(school), problem_(school.problem), timetable_(timetable) {
    // Steps of the golden angle keep the hues of the subjects far apart.
    for (const Lesson& lesson : school.lessons)
      hues_.try_emplace(lesson.subject, hues_.size() * 137 % 360);
  }

  [[nodiscard]] Chapter chapter(std::string heading, const std::vector<Resource>& owners) const {
    Chapter chapter{std::move(heading)};
    for (const Resource& owner : owners) chapter.sheets.emplace_back(owner.name, grid(owner));
    return chapter;
  }

 private:
  [[nodiscard]] std::string entry(Index event, const std::string& owner) const {
    const Lesson& lesson = school_.lessons[event];
    const auto room = timetable_[event]->room;
    std::string details;
    for (const std::string& part :
         {lesson.classes, lesson.teachers, room ? problem_.rooms[*room] : ""}) {
      if (!part.empty() && part != owner)
        details += (details.empty() ? "" : " &middot; ") + page_text(part);
    }
    return fmt::format("<div{}><strong>{}</strong><small>{}</small></div>", tint(event),
                       page_text(lesson.subject), details);
  }

  [[nodiscard]] std::string tint(Index event) const {
    return fmt::format(" style=\"background:hsl({},65%,91%)\"",
                       hues_.at(school_.lessons[event].subject));
  }

  [[nodiscard]] std::string grid(const Resource& owner) const {
    std::vector<std::vector<Index>> cells(problem_.periods());
    for (const Index event : owner.events) {
      for (int i = 0; timetable_[event] && i < problem_.events[event].length; ++i)
        cells[timetable_[event]->period + i].push_back(event);
    }
    std::string html =
        fmt::format(R"(<table class="week" style="min-width:{}rem"><thead><tr><th></th>)",
                    4 + 7 * problem_.days);
    for (const std::string& day : problem_.day_names)
      html += "<th scope=\"col\">" + page_text(day) + "</th>";
    html += "</tr></thead><tbody>\n";
    for (int hour = 0; hour < problem_.periods_per_day; ++hour) {
      html += "<tr><th scope=\"row\">" + page_text(school_.hours[hour]) + "</th>";
      for (int period = hour; period < problem_.periods(); period += problem_.periods_per_day) {
        const bool is_break = !problem_.breaks.empty() && problem_.breaks[period];
        html += "<td" +
                (!cells[period].empty() ? tint(cells[period].back())
                 : is_break             ? " class=\"break\""
                                        : "") +
                ">";
        for (const Index event : cells[period]) html += entry(event, owner.name);
        html += "</td>";
      }
      html += "</tr>\n";
    }
    return html + "</tbody></table>";
  }

  const School& school_;
  const Problem& problem_;
  const Timetable& timetable_;
  std::map<std::string_view, std::size_t> hues_;
};

}  // namespace

std::string school_page(const School& school, const Handout& handout) {
  const WeekGrids grids(school, handout.timetable);
  return framed_page(
      school.problem, handout,
      {grids.chapter("Classes", school.classes), grids.chapter("Teachers", school.teachers),
       grids.chapter("Rooms", room_users(school.problem, handout.timetable))});
}

}  // namespace ferz::timetable::detail
