#include <algorithm>
#include <map>

#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/page_frame.hpp"
#include "problems/timetable/detail/tables.hpp"

namespace ferz::timetable::detail {
namespace {

class WeekGrids {
 public:
  WeekGrids(const School& school, const Handout& handout)
      : school_(school),
        problem_(school.problem),
        handout_(handout),
        timetable_(handout.timetable) {
    // Steps of the golden angle keep the hues of the subjects far apart.
    for (const Lesson& lesson : school.lessons)
      hues_.try_emplace(lesson.subject, hues_.size() * 137 % 360);
  }

  [[nodiscard]] Chapter chapter(std::string heading, const std::vector<Resource>& owners) const {
    Chapter chapter{std::move(heading)};
    for (const Index number : in_name_order(owners)) {
      const Resource& owner = owners[number];
      const auto cells = cells_of(problem_, timetable_, owner);
      // On paper, a crowded week has each lesson on one line.
      const bool tight = print_scale(owner, cells, false) < 0.85;
      chapter.sheets.push_back(
          {owner.name, grid(owner, cells, tight), print_scale(owner, cells, tight)});
    }
    return chapter;
  }

 private:
  using Cells = std::vector<std::vector<Index>>;

  /// A guess, in pixels and on the safe side, at what fits a sheet of A4 or Letter.
  [[nodiscard]] double print_scale(const Resource& owner, const Cells& cells, bool tight) const {
    constexpr double paper_width = 900;
    constexpr double paper_height = 640;
    const auto height = [&](double scale) {
      const auto letters =
          static_cast<std::size_t>(std::max(paper_width / scale / problem_.days / 8.5 - 2, 2.0));
      double total = 30;
      for (int hour = 0; hour < problem_.periods_per_day; ++hour) {
        std::size_t tallest = handout_.times.empty() ? 38 : 58;
        for (int period = hour; period < problem_.periods(); period += problem_.periods_per_day) {
          std::size_t pixels = 2;
          for (const Index event : cells[period]) {
            std::size_t details = 0;
            for (const auto& part : lesson_details(school_, timetable_, event, owner.name))
              details += part.size() * 3 / 4 + 2;
            const std::size_t subject =
                school_.lessons[event].subject.size() + (handout_.has_moved(event) ? 6 : 0);
            pixels += tight ? 21 + 18 * ((subject + details) / letters)
                            : 44 + 18 * (subject / letters + details / letters);
          }
          tallest = std::max(tallest, pixels);
        }
        total += static_cast<double>(tallest);
      }
      return total * scale;
    };
    double scale = 1;
    while (scale > 0.2 && height(scale) > paper_height) scale *= 0.95;
    return scale;
  }

  [[nodiscard]] std::string entry(Index event, const std::string& owner) const {
    std::string details;
    for (const std::string& part : lesson_details(school_, timetable_, event, owner))
      details += (details.empty() ? "" : " &middot; ") + page_text(part);
    const bool moved = handout_.has_moved(event);
    return fmt::format("<div{}{}><strong>{}</strong>{}<small>{}</small></div>",
                       moved ? " class=\"moved\"" : "", tint(event),
                       page_text(school_.lessons[event].subject), moved ? " <em>moved</em>" : "",
                       details);
  }

  [[nodiscard]] std::string tint(Index event) const {
    return fmt::format(" style=\"background:hsl({},65%,91%)\"",
                       hues_.at(school_.lessons[event].subject));
  }

  [[nodiscard]] std::string grid(const Resource& owner, const Cells& cells, bool tight) const {
    std::string html =
        fmt::format(R"(<table class="week{}" style="min-width:{}rem"><thead><tr><th></th>)",
                    tight ? " tight" : "", 4 + 7 * problem_.days);
    for (const std::string& day : problem_.day_names)
      html += "<th scope=\"col\">" + page_text(day) + "</th>";
    html += "</tr></thead><tbody>\n";
    for (int hour = 0; hour < problem_.periods_per_day; ++hour) {
      html += "<tr><th scope=\"row\">" + page_text(school_.hours[hour]);
      html += handout_.times.empty() ? "</th>" : "<small>" + handout_.times[hour] + "</small></th>";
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
  const Handout& handout_;
  const Timetable& timetable_;
  std::map<std::string_view, std::size_t> hues_;
};

}  // namespace

std::string school_page(const School& school, const Handout& handout) {
  const WeekGrids grids(school, handout);
  return framed_page(
      school.problem, handout,
      {grids.chapter("Classes", school.classes), grids.chapter("Teachers", school.teachers),
       grids.chapter("Rooms", room_users(school.problem, handout.timetable))});
}

}  // namespace ferz::timetable::detail
