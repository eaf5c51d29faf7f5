// Reads the enrolments, and makes sessions from the files.

#include "problems/timetable/session.hpp"

#include <algorithm>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/exam_rules.hpp"
#include "problems/timetable/detail/limits.hpp"
#include "problems/timetable/detail/lists.hpp"

namespace ferz::timetable {

struct SessionPlan::Contents {
  detail::ExamRules rules;
  std::optional<detail::Diary> diary;
  /// Without its periods and rules.
  Session bare;
  detail::ExtraTimes extra_times;
  std::vector<Record> invigilators;
  std::vector<std::string> warnings;

  void read_enrolments(Lines& lines);
  Index number_in(Names& names, const Record& record, std::string_view column);
  Index add_student(const Record& record, bool by_id);
  void know_students_by_name();
  void read_invigilators(Lines& lines);
  void give_rooms(const Lines& lines);
  [[nodiscard]] Session on(const detail::Diary& days) const;
};

Index SessionPlan::Contents::number_in(Names& names, const Record& record,
                                       std::string_view column) {
  constexpr std::size_t most_warnings = 20;
  const Index index = names.add(record.text(column));
  if (names[index] != record[column] && warnings.size() < most_warnings) {
    warnings.push_back(fmt::format("{}: {} is taken to be {}", record.origin(),
                                   quote(record[column]), quote(names[index])));
  }
  return index;
}

Index SessionPlan::Contents::add_student(const Record& record, bool by_id) {
  const Index number = number_in(rules.students, record, by_id ? "id" : "student");
  const std::string& key = rules.students[number];
  const std::string& name = record["student"];
  if (number == bare.problem.resources.size()) {
    bare.problem.resources.push_back(
        {folded(name) == folded(key) || name.empty() ? key : name + " (" + key + ")"});
    bare.students.push_back({key, name});
  } else if (!name.empty() && folded(name) != folded(bare.students[number].name)) {
    throw record.error_in("student", fmt::format("an earlier row gives the id {} to {}", quote(key),
                                                 quote(bare.students[number].name)));
  }
  return number;
}

/// So that a rule can name them.
void SessionPlan::Contents::know_students_by_name() {
  for (Index student = 0; student < bare.students.size(); ++student) {
    const Index name = rules.students.add(bare.students[student].name);
    if (name < bare.students.size()) continue;
    const auto [entry, is_new] = rules.students_by_name.try_emplace(name, student);
    if (!is_new) entry->second.reset();
  }
}

void SessionPlan::Contents::read_enrolments(Lines& lines) {
  Problem& problem = bare.problem;
  Sheet sheet(lines,
              {{{"student", "students", "name", "student_name", "student_id", "id"}, true},
               {{"id", "student_id"}},
               {{"exam", "exams"}, true},
               {{"minutes", "length", "duration"}},
               {{"extra_time", "extra"}}},
              &warnings);
  while (const Record* record = sheet.next()) {
    const Index student = add_student(*record, sheet.has("id"));
    const Index exam = number_in(rules.exams, *record, "exam");
    if (const auto extra = detail::ExtraTime::of(*record, "extra_time");
        extra != detail::ExtraTime())
      extra_times[{student, exam}] = extra;
    if (exam == Problem::max_events)
      throw record->error(fmt::format("a session has at most {} exams", Problem::max_events));
    if (exam == problem.events.size()) {
      problem.events.push_back({.name = rules.exams[exam], .seats = 0, .origin = record->origin()});
      bare.minutes.push_back(0);
    }
    problem.resources[student].events.push_back(exam);
    const int minutes = record->integer("minutes", 1, 1440, bare.minutes[exam]);
    if (bare.minutes[exam] != 0 && bare.minutes[exam] != minutes)
      throw record->error("an earlier row gives this exam another length");
    bare.minutes[exam] = minutes;
  }
  if (problem.events.empty()) throw lines.error("the file lists no enrolment");
  if (std::ranges::all_of(bare.students, [](const Student& one) { return one.name == one.id; }))
    bare.students.clear();
  know_students_by_name();
  for (Resource& student : problem.resources) {
    student.events = detail::as_set(std::move(student.events));
    for (const Index exam : student.events) ++problem.events[exam].seats;
  }
  detail::validate_at(lines, problem);
}

void SessionPlan::Contents::read_invigilators(Lines& lines) {
  constexpr std::size_t most = 1000;
  Sheet sheet(lines,
              {{{"invigilator", "invigilators", "name"}, true},
               {{"unavailable"}},
               {{"most_duties", "most"}}},
              &warnings);
  Names names;
  while (const Record* record = sheet.next()) {
    const std::string& name = record->text("invigilator");
    if (names.add(name) < invigilators.size())
      throw record->error_in("invigilator", quote(name) + " is listed twice");
    if (invigilators.size() == most)
      throw record->error(fmt::format("a session has at most {} invigilators", most));
    invigilators.push_back(*record);
  }
  if (invigilators.empty()) throw lines.error("the file lists no invigilator");
}

void SessionPlan::Contents::give_rooms(const Lines& lines) {
  Problem& problem = bare.problem;
  problem.rooms = rules.rooms.names.list();
  for (const int seats : rules.rooms.seats) problem.seats.push_back(std::min(seats, 1'000'000'000));
  detail::validate_at(lines, problem);
  for (Event& exam : problem.events) {
    exam.needs_room = true;
    for (const int seats : problem.seats) exam.rooms.push_back(exam.seats <= seats);
  }
}

Session SessionPlan::Contents::on(const detail::Diary& days) const {
  Session session = bare;
  Problem& problem = session.problem;
  problem.days = days.days;
  problem.periods_per_day = days.periods_per_day;
  if (days.last_row) {
    detail::validate_at(*days.last_row, problem);
  } else {
    validate(problem);
  }
  session.sittings = days.sittings;
  std::vector<bool> open(problem.periods());
  problem.period_names.resize(open.size());
  for (const Sitting& sitting : days.sittings) {
    open[sitting.period] = true;
    problem.period_names[sitting.period] =
        (parse_integer(sitting.name) ? "period " : "") + sitting.name;
  }
  const auto first = days.sittings[0].date;
  for (int day = 0; day < days.days; ++day) {
    problem.day_names.push_back(first ? spoken_date(*first + std::chrono::days(day))
                                      : fmt::format("day {}", day + 1));
  }
  for (Event& exam : problem.events) exam.periods = open;
  rules.apply(days, session);
  for (const Record& record : invigilators) {
    session.invigilators.push_back(
        {record["invigilator"],
         record["unavailable"].empty() ? std::vector<bool>()
                                       : sittings_in(days, record, "unavailable"),
         record.integer("most_duties", 0, Problem::max_periods, INT32_MAX)});
  }
  if (!rules.rows.empty()) detail::validate_at(rules.rows.back().record(), problem);
  return session;
}

SessionPlan::SessionPlan(const SessionFiles& files) {
  auto contents = std::make_shared<Contents>();
  contents->bare.problem.noun = "exam";
  contents->read_enrolments(*files.enrolments);
  if (files.periods != nullptr)
    contents->diary = detail::read_diary(*files.periods, contents->warnings);
  auto& rules = contents->rules;
  if (files.rooms != nullptr)
    rules.rooms = detail::read_rooms(*files.rooms, false, contents->warnings);
  if (files.rules != nullptr) rules.read(*files.rules, contents->warnings);
  if (files.invigilators != nullptr) contents->read_invigilators(*files.invigilators);
  rules.parts = detail::split_exams(contents->bare, contents->extra_times, rules.seats_by_exam());
  if (files.rooms != nullptr) contents->give_rooms(*files.rooms);
  contents_ = std::move(contents);
}

Session SessionPlan::dated() const {
  if (!contents_->diary) throw Error("the session has no file of periods");
  return contents_->on(*contents_->diary);
}

Session SessionPlan::numbered(int periods, std::optional<int> per_day, bool tentative) const {
  if (periods < 1 || periods > Problem::max_periods || per_day.value_or(1) < 1)
    throw Error("a session's numbers of periods are out of range");
  const int day = std::min(per_day.value_or(periods), periods);
  return contents_->on({(periods - 1) / day + 1, day, detail::numbered_sittings(periods),
                        per_day.has_value(), tentative});
}

const std::vector<std::string>& SessionPlan::warnings() const { return contents_->warnings; }

}  // namespace ferz::timetable
