#include "problems/timetable/detail/exam_parts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "problems/common/detail/names.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/tables.hpp"

namespace ferz::timetable::detail {
namespace {

/// Takes the seats for so many students: in the smallest room that holds them, and until one does,
/// all of the largest. A group that all rooms together cannot hold stays whole.
std::vector<int> take_seats(std::vector<int>& free, int students) {
  if (std::accumulate(free.begin(), free.end(), Cost{0}) < students) return {students};
  std::vector<int> sizes;
  while (students > 0) {
    std::ranges::sort(free);
    int& room = *std::lower_bound(free.begin(), free.end() - 1, students);
    sizes.push_back(std::min(room, students));
    room -= sizes.back();
    students -= sizes.back();
  }
  return sizes;
}

std::string part_name(const std::string& exam, ExtraTime extra, std::size_t number,
                      std::size_t count) {
  std::string about = extra.percent > 0   ? fmt::format("+{}%", extra.percent)
                      : extra.minutes > 0 ? fmt::format("+{} min", extra.minutes)
                                          : "";
  if (count > 1) about += fmt::format("{}{} of {}", about.empty() ? "" : ", ", number + 1, count);
  return about.empty() ? exam : fmt::format("{} ({})", exam, about);
}

}  // namespace

ExtraTime ExtraTime::of(const Record& record, std::string_view column) {
  std::string text = folded(record[column]);
  if (text.empty() || text == "-" || text == "no" || text == "none") return {};
  std::ranges::replace(text, ',', '.');
  const std::size_t start = text.starts_with('+') ? 1 : 0;
  const std::size_t end = std::min(text.find_first_not_of("0123456789.", start), text.size());
  const double number =
      parse_number(std::string_view(text).substr(start, end - start)).value_or(-1);
  const std::string_view unit = trim(std::string_view(text).substr(end));
  const auto whole = [](double value) { return static_cast<int>(std::lround(value)); };
  if (number >= 0 && number <= 1440) {
    if (unit == "%" && number <= 400) return {.percent = whole(number)};
    if (unit.starts_with("min")) return {.minutes = whole(number)};
    // That is how a spreadsheet holds a percentage.
    if (unit.empty() && number < 1) return {.percent = whole(100 * number)};
  }
  throw record.error_in(column,
                        "write extra time as '25%' or '15 min', not " + quote(record[column]));
}

ExamParts split_exams(Session& session, const ExtraTimes& extra,
                      const std::function<std::vector<int>(Index exam)>& seats) {
  Problem& problem = session.problem;
  const auto exams = static_cast<Index>(problem.events.size());
  // Those with the most extra time are seated first, since they are few.
  std::vector<std::map<ExtraTime, std::vector<Index>, std::greater<>>> groups(exams);
  for (const Index student : in_name_order(problem.resources)) {
    for (const Index exam : std::exchange(problem.resources[student].events, {})) {
      const auto own = extra.find({student, exam});
      groups[exam][own == extra.end() ? ExtraTime() : own->second].push_back(student);
    }
  }
  ExamParts parts{std::vector<std::vector<Index>>(exams), std::vector<ExtraTime>(exams)};
  for (Index exam = 0; exam < exams; ++exam) {
    const Event whole = problem.events[exam];
    auto free = seats(exam);
    for (const auto& [time, students] : groups[exam]) {
      const auto sizes = take_seats(free, static_cast<int>(students.size()));
      auto student = students.begin();
      for (std::size_t i = 0; i < sizes.size(); ++i) {
        const bool is_first = i == 0 && time == groups[exam].rbegin()->first;
        const auto event = is_first ? exam : static_cast<Index>(problem.events.size());
        if (!is_first) {
          problem.events.push_back(whole);
          session.minutes.push_back(int{session.minutes[exam]});
          parts.extra_by_event.emplace_back();
        }
        problem.events[event].name = part_name(whole.name, time, i, sizes.size());
        problem.events[event].seats = sizes[i];
        parts.extra_by_event[event] = time;
        parts.by_exam[exam].push_back(event);
        for (int left = sizes[i]; left > 0; --left)
          problem.resources[*student++].events.push_back(event);
      }
    }
    std::ranges::sort(parts.by_exam[exam]);
  }
  for (Resource& student : problem.resources) student.events = as_set(std::move(student.events));
  return parts;
}

}  // namespace ferz::timetable::detail
