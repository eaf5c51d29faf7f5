#include "apps/bench/schools/invented.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <vector>

#include "csp/base/random.hpp"
#include "problems/common/files.hpp"

namespace ferz::bench {

void invent_school(const std::filesystem::path& folder, int classes, std::uint64_t seed) {
  struct Subject {
    const char* name;
    int periods;
    int length = 1;
    const char* room = "";
  };
  const std::array<Subject, 11> subjects{{{"Maths", 5},
                                          {"English", 5},
                                          {"Science", 4, 2, "lab"},
                                          {"French", 4},
                                          {"History", 3},
                                          {"Geography", 3},
                                          {"Computing", 3},
                                          {"Sport", 2, 2, "gym"},
                                          {"Art", 2, 2},
                                          {"Music", 2},
                                          {"Ethics", 2}}};
  csp::Random random(seed);
  std::string lessons = "subject,teacher,class,per_week,length,room\n";
  std::string rules =
      "rule,teacher,class,when,value\ndays between,,all,,1\nmost gaps a day,all,,,2\nmost periods "
      "a day,all,,,6\n";
  const std::array days{"Mon", "Tue", "Wed", "Thu", "Fri"};
  for (const auto& [name, periods, length, room] : subjects) {
    std::vector<int> order(classes);
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    // A teacher has about 20 periods.
    const int teachers = (classes * periods + 19) / 20;
    for (int i = 0; i < classes; ++i)
      lessons += fmt::format("{0},{0} {1},Class {2},{3},{4},{5}\n", name, i % teachers + 1,
                             order[i] + 1, periods, length, room);
    for (int teacher = 1; teacher <= teachers; ++teacher) {
      const auto first = 1 + random.below(6);
      rules += fmt::format("unavailable,{} {},,{} {}-{},\n", name, teacher, days[random.below(5)],
                           first, first + 1);
    }
  }
  std::string rooms = "room,kind\n";
  for (int i = 1; i <= classes; ++i) rooms += fmt::format("Room {},\n", i);
  for (int i = 1; i <= classes / 6 + 1; ++i) rooms += fmt::format("Lab {},lab\n", i);
  for (int i = 1; i <= classes / 12 + 1; ++i) rooms += fmt::format("Gym {},gym\n", i);
  write_file(folder / "lessons.csv", lessons);
  write_file(folder / "rooms.csv", rooms);
  write_file(folder / "rules.csv", rules);
  write_file(folder / "rules-later.csv", rules + "unavailable,History 1,,Wed,\n");
}

void invent_session(const std::filesystem::path& folder, int exams, std::uint64_t seed) {
  constexpr std::uint64_t department = 50;
  csp::Random random(seed);
  const auto count = static_cast<std::uint64_t>(exams);
  std::string enrolments = "student,exam\n";
  for (std::uint64_t student = 1; student <= 10 * count; ++student) {
    const std::uint64_t own = random.below(count) / department * department;
    std::set<std::uint64_t> taken{random.below(count)};
    while (taken.size() < 6) {
      // A department has a few large courses and many small ones. Its years take different ones.
      const std::uint64_t rank =
          std::min(random.below(department / 2), random.below(department / 2));
      taken.insert((own + 2 * rank + student % 2) % count);
    }
    for (const std::uint64_t exam : taken)
      enrolments += fmt::format("S{},E{}\n", student, exam + 1);
  }
  std::string rooms = "room,seats\n";
  for (int i = 1; i <= exams / 100 + 1; ++i)
    rooms += fmt::format("Hall {},{}\n", i, i % 2 == 1 ? 250 : 80);
  write_file(folder / "enrolments.csv", enrolments);
  write_file(folder / "rooms.csv", rooms);
  write_file(folder / "rules.csv", "rule,value\nmost exams a day,2\n");
}

}  // namespace ferz::bench
