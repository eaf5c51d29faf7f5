#include "problems/timetable/toronto.hpp"

#include <map>

#include "problems/timetable/detail/fields.hpp"
#include "problems/timetable/detail/limits.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/rule_makers.hpp"

namespace ferz::timetable {
namespace {

constexpr std::string_view exam_separators = " \t,;";

struct TorontoExam {
  std::string name;
  /// What the `.crs` file says, and on which line.
  int enrolment = 0;
  std::size_t line = 0;
  int students = 0;
  Index index = 0;
};

using TorontoExams = std::map<int, TorontoExam>;

int exam_number(const Lines& lines, std::string_view field) {
  return detail::number_in(lines, field, "an exam", 0, INT32_MAX);
}

TorontoExam& add_exam(TorontoExams& exams, const Lines& lines, std::string_view field) {
  TorontoExam& exam = exams[exam_number(lines, field)];
  if (exam.name.empty()) exam.name = field;
  if (exams.size() <= Problem::max_events) return exam;
  throw lines.error(fmt::format("a session has at most {} exams", Problem::max_events));
}

TorontoExams read_declared_exams(Lines& lines) {
  TorontoExams exams;
  for (detail::Fields fields; !(fields = detail::next_fields(lines, exam_separators)).empty();) {
    detail::require_fields(lines, fields, "EXAM ENROLMENT");
    TorontoExam& exam = add_exam(exams, lines, fields[0]);
    if (exam.line != 0) throw lines.error("the exam " + exam.name + " is declared twice");
    exam.line = lines.number();
    exam.enrolment = detail::number_in(lines, fields[1], "an enrolment", 0, INT32_MAX);
  }
  return exams;
}

}  // namespace

Problem read_toronto(Lines& students, Lines* exams, int periods) {
  TorontoExams known = exams != nullptr ? read_declared_exams(*exams) : TorontoExams{};
  Problem problem{.periods_per_day = periods, .noun = "exam"};
  detail::Attendances attendances;
  for (detail::Fields fields; !(fields = detail::next_fields(students, exam_separators)).empty();) {
    attendances.add(students, fields.size());
    // The events hold the exams' numbers until all of those are known.
    Resource student{fmt::format("the student on line {}", students.number())};
    for (const auto field : fields) {
      if (add_exam(known, students, field).line == 0 && exams != nullptr) {
        throw students.error(
            fmt::format("the exam {} is not declared in {}", field, exams->name()));
      }
      student.events.push_back(exam_number(students, field));
    }
    student.events = detail::as_set(std::move(student.events));
    for (const Index number : student.events) ++known[static_cast<int>(number)].students;
    problem.resources.push_back(std::move(student));
  }
  if (problem.resources.empty()) throw Error(students.name() + ": lists no student");
  for (auto& [number, exam] : known) {
    if (exams != nullptr && exam.students != exam.enrolment) {
      throw students.error(
          fmt::format("{}the exam {} has {} students, and {}:{} says {}",
                      exam.students < exam.enrolment ? "the file is cut short: " : "", exam.name,
                      exam.students, exams->name(), exam.line, exam.enrolment));
    }
    exam.index = static_cast<Index>(problem.events.size());
    problem.events.push_back({.name = exam.name});
  }
  for (Resource& student : problem.resources) {
    for (Index& exam : student.events) exam = known[static_cast<int>(exam)].index;
  }
  problem.rules.push_back(
      {"proximity", 1, detail::carter_spread(detail::every(problem.resources.size()))});
  detail::validate_at(students, problem);
  return problem;
}

std::string toronto_solution(const Problem& problem, const Timetable& timetable) {
  std::string text;
  for (std::size_t exam = 0; exam < timetable.size(); ++exam) {
    if (!timetable[exam]) continue;
    text += fmt::format("{} {}\n", problem.events[exam].name, timetable[exam]->period + 1);
  }
  return text;
}

Given read_toronto_solution(Lines& lines, const Problem& problem) {
  std::map<std::int64_t, Index> exams;
  for (const Event& exam : problem.events)
    exams.emplace(parse_integer(exam.name).value(), exams.size());
  Given given{Timetable(problem.events.size())};
  for (detail::Fields fields; !(fields = detail::next_entry(lines, exam_separators)).empty();) {
    detail::require_fields(lines, fields, "EXAM PERIOD");
    const auto exam = exams.find(exam_number(lines, fields[0]));
    if (exam == exams.end())
      throw lines.error(fmt::format("the session has no exam {}", fields[0]));
    const int period = detail::number_in(lines, fields[1], "the period", INT32_MIN, INT32_MAX);
    auto& place = given.timetable[exam->second];
    if (place) {
      given.surplus.push_back(
          fmt::format("line {}: {} already has a period", lines.number(), fields[0]));
    } else if (period < 1 || period > problem.periods()) {
      given.surplus.push_back(fmt::format("line {}: period {} is not one of 1 to {}",
                                          lines.number(), period, problem.periods()));
    } else {
      place = Placement{period - 1};
    }
  }
  return given;
}

}  // namespace ferz::timetable
