#include "problems/timetable/detail/itc_school.hpp"

namespace ferz::timetable::detail {

School itc_school(Problem problem) {
  School school;
  for (const Event& event : problem.events) school.lessons.push_back({event.name});
  for (const auto& [label, events] : problem.resources) {
    const std::string name = label.substr(label.find(' ') + 1);
    if (label.starts_with("curriculum ")) school.classes.push_back({name, events});
    if (!label.starts_with("teacher ")) continue;
    school.teachers.push_back({name, events});
    for (const Index event : events) school.lessons[event].teachers = name;
  }
  for (int day = 0; day < problem.days; ++day)
    problem.day_names.push_back(fmt::format("day {}", day));
  for (int hour = 0; hour < problem.periods_per_day; ++hour)
    school.hours.push_back(std::to_string(hour));
  problem.noun = "lecture";
  school.problem = std::move(problem);
  return school;
}

}  // namespace ferz::timetable::detail
