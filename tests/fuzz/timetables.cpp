// The readers of timetables. What is read must be solved without fault, and what is written for it
// must read back as valid. A last file is an answer to score instead.

#include <cstdlib>

#include "problems/timetable/detail/fet.hpp"
#include "problems/timetable/detail/pages.hpp"
#include "problems/timetable/itc.hpp"
#include "problems/timetable/toronto.hpp"
#include "tests/fuzz/readers.hpp"

namespace fuzz {
namespace {

namespace tt = ferz::timetable;

std::optional<tt::Timetable> quickly_solved(const tt::Problem& problem) {
  if (problem.events.size() * problem.periods() > 3000) return std::nullopt;
  return solve(problem, {.options = {.threads = 1,
                                     .limits = {std::chrono::milliseconds(20), 300},
                                     .first_valid = true}})
      .timetable;
}

/// `read` and `write` are for the problem's timetables.
template <typename Read, typename Write>
void exercise(const tt::Problem& problem, Files& files, const Read& read, const Write& write) {
  if (ferz::Lines* answer = files.optional()) {
    score(problem, read(*answer).timetable);
  } else if (const auto timetable = quickly_solved(problem)) {
    const tt::Given given = read(files.open(write(*timetable)));
    if (score(problem, given.timetable, given.surplus).hard_violations > 0) std::abort();
  }
}

void exercise(const tt::School& school, Files& files) {
  exercise(
      school.problem, files, [&](auto& lines) { return read_school_csv(lines, school); },
      [&](const auto& timetable) {
        tt::detail::school_page(school, {"", timetable, {}});
        return school_csv(school, timetable);
      });
}

/// Lessons, rooms and rules.
void school(Files& files) {
  exercise(tt::read_school({&files.required(), files.optional(), files.optional()},
                           {"Mon", "Tue", "Wed", "Thu", "Fri"}, 6),
           files);
}

void fet(Files& files) { exercise(tt::detail::read_fet(files.required()).school, files); }

/// The files of SessionFiles, in its order.
void exams(Files& files) {
  const tt::SessionFiles named{&files.required(), files.optional(), files.optional(),
                               files.optional()};
  const tt::SessionPlan plan(named);
  const tt::Session session = named.periods != nullptr ? plan.dated() : plan.numbered(7, 2);
  exercise(
      session.problem, files, [&](auto& lines) { return read_session_csv(lines, session); },
      [&](const auto& timetable) {
        tt::detail::session_page(session, {"", timetable, {}});
        return session_csv(session, timetable);
      });
}

void itc(Files& files) {
  const tt::Problem problem = tt::read_itc(files.required());
  exercise(
      problem, files, [&](auto& lines) { return read_itc_solution(lines, problem); },
      [&](const auto& timetable) { return itc_solution(problem, timetable); });
}

/// Students and courses.
void toronto(Files& files) {
  ferz::Lines& students = files.required();
  const tt::Problem problem = tt::read_toronto(students, files.optional(), 5);
  exercise(
      problem, files, [&](auto& lines) { return read_toronto_solution(lines, problem); },
      [&](const auto& timetable) { return toronto_solution(problem, timetable); });
}

}  // namespace

Readers timetable_readers() {
  return {{"school", school}, {"fet", fet}, {"exams", exams}, {"itc", itc}, {"toronto", toronto}};
}

}  // namespace fuzz
