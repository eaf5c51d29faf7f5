#pragma once

#include <set>

#include "problems/timetable/detail/curriculum.hpp"
#include "problems/timetable/detail/limits.hpp"
#include "problems/timetable/detail/week.hpp"

namespace ferz::timetable::detail {

/// Compiles the rows of a school's rules into the problem's. Each call throws its row's Error.
class LessonMaker {
 public:
  /// As `Tally::days`: each week by itself.
  static constexpr int a_week = INT32_MAX;

  /// Whom a count is for if its row names nobody.
  enum class Whom : std::uint8_t { everyone, classes };

  LessonMaker(const Curriculum& curriculum, Problem& problem);

  // The first pass: gaps depend on who is away when, and on lunch.

  /// The lessons are only within the row's times, or never.
  void add_times(const RuleRow& row, bool within);
  void add_rooms(const RuleRow& row);
  void add_lunch(const RuleRow& row);
  void house_the_rest();

  // The second pass.

  void add_days_between(const RuleRow& row);
  void add_pins(const RuleRow& row);
  void add_same_start(const RuleRow& row);
  void add_consecutive(const RuleRow& row);
  /// Counts so for each person of the row. `blank` lacks only whose events they are.
  void add_tally(const RuleRow& row, const Tally& blank, Whom whom = Whom::everyone);
  /// The same for a count of sites, which the rooms must have.
  void add_site_tally(const RuleRow& row, const Tally& blank);
  void spread_the_rest();

  [[nodiscard]] std::vector<bool> when(const RuleRow& row) const;
  /// The same, but none if the row gives no time.
  [[nodiscard]] std::vector<bool> when_if_given(const RuleRow& row) const;

 private:
  using Entries = Curriculum::Entries;

  struct Lunch {
    std::vector<bool> periods;
    int length = 0;
  };

  void keep(const RuleRow& row, decltype(Rule::what) what);
  void keep_weekly(const RuleRow& row, Tally tally);
  void pair_off(const RuleRow& row, const std::vector<std::vector<Index>>& lists, Pairing::Is is);
  [[nodiscard]] std::vector<Index> people(const RuleRow& row, Whom whom) const;
  /// A class's resource has only one of the lessons that a block has at once. This has them all.
  [[nodiscard]] const Resource& with_all_options(Index person) const;
  /// A person's lessons: all, or those of each subject of the row.
  [[nodiscard]] std::vector<Resource> lessons_of(const RuleRow& row, Index person) const;

  const Curriculum& curriculum_;
  Problem& problem_;
  RuleStore store_{problem_};
  Week week_;
  /// By resource: the periods in which it is unavailable, and those for its lunch.
  std::vector<std::vector<bool>> away_;
  std::vector<Lunch> lunches_;
  /// The rooms that some subject asks for.
  std::vector<bool> special_;
  std::set<Index> housed_;
  /// By event: the rooms that a rule prefers for its subject.
  std::map<Index, std::vector<bool>> invited_;
  /// The courses that a rule has said how to spread.
  std::set<Curriculum::CourseKey> spread_;
};

}  // namespace ferz::timetable::detail
