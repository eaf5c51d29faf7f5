// A libFuzzer target for the readers of timetables. The first file names the format. What is read
// must be solved without fault, and what is written for it must read back as valid.

#include "problems/timetable/fet.hpp"
#include "problems/timetable/itc.hpp"
#include "problems/timetable/pages.hpp"
#include "problems/timetable/toronto.hpp"
#include "tests/fuzz/readers.hpp"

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
void exercise(const tt::Problem& problem, fuzz::Files& files, const Read& read,
              const Write& write) {
  if (ferz::Lines* answer = files.optional()) {
    score(problem, read(*answer).timetable);
  } else if (const auto timetable = quickly_solved(problem)) {
    const tt::Given given = read(files.open(write(*timetable)));
    if (score(problem, given.timetable, given.surplus).hard_violations > 0) std::abort();
  }
}

void exercise(const tt::School& school, fuzz::Files& files) {
  exercise(
      school.problem, files, [&](auto& lines) { return read_school_csv(lines, school); },
      [&](const auto& timetable) {
        school_page(school, {"", timetable, {}});
        return school_csv(school, timetable);
      });
}

void read_timetabling(fuzz::Files& files) {
  const std::string format(files.required().next().value_or(""));
  ferz::Lines& first = files.required();
  if (format == "school") {
    exercise(tt::read_school({&first, files.optional(), files.optional()},
                             {"Mon", "Tue", "Wed", "Thu", "Fri"}, 6),
             files);
  } else if (format == "fet") {
    exercise(tt::read_fet(first).school, files);
  } else if (format == "exams") {
    const tt::SessionFiles named{&first, files.optional(), files.optional(), files.optional()};
    const tt::SessionPlan plan(named);
    const tt::Session session = named.periods != nullptr ? plan.dated() : plan.numbered(7, 2);
    exercise(
        session.problem, files, [&](auto& lines) { return read_session_csv(lines, session); },
        [&](const auto& timetable) {
          session_page(session, {"", timetable, {}});
          return session_csv(session, timetable);
        });
  } else if (format == "itc") {
    const tt::Problem problem = tt::read_itc(first);
    exercise(
        problem, files, [&](auto& lines) { return read_itc_solution(lines, problem); },
        [&](const auto& timetable) { return itc_solution(problem, timetable); });
  } else {
    const tt::Problem problem = tt::read_toronto(first, files.optional(), 5);
    exercise(
        problem, files, [&](auto& lines) { return read_toronto_solution(lines, problem); },
        [&](const auto& timetable) { return toronto_solution(problem, timetable); });
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::survive(data, size, read_timetabling);
}
