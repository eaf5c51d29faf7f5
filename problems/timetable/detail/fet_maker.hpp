#pragma once

#include "problems/timetable/detail/fet_constraint.hpp"
#include "problems/timetable/detail/limits.hpp"

namespace ferz::timetable::detail {

/// Compiles FET's constraints into the problem's rules. Their meanings are those of the conflicts
/// that FET's source reports.
class FetMaker {
 public:
  FetMaker(const FetFile& file, Problem& problem);

  [[nodiscard]] const FetFile& file() const { return file_; }
  [[nodiscard]] const Problem& problem() const { return problem_; }
  /// By a number of `FetConstraint::people`.
  [[nodiscard]] const Resource& person(Index number) const;

  void add(const FetConstraint& rule, decltype(Rule::what) what);
  /// For a tally on some activities, which it names.
  void add_listed_tally(const FetConstraint& rule, Tally tally);

  // The first pass: gaps depend on who is away when, and home rooms on which others are asked for.

  void add_absence(const FetConstraint& rule);
  void add_starts(const FetConstraint& rule);
  void add_slots(const FetConstraint& rule);
  void add_rooms(const FetConstraint& rule);

  // The second.

  void add_home(const FetConstraint& rule);
  void add_pairing(const FetConstraint& rule, Pairing::Is is, int amount);
  void add_min_days(const FetConstraint& rule);
  /// Pairs each event of one list with each other one of the second.
  void add_pairs(const FetConstraint& rule, const std::vector<Index>& firsts,
                 const std::vector<Index>& seconds, Pairing::Is is, int amount = 0);
  /// The activities come last, or first, in the day of their students or their teachers.
  void add_day_end(const FetConstraint& rule, bool last, bool of_students);
  /// Counts so for each person of the rule, in the activities of its tag if it has one.
  void add_tallies(const FetConstraint& rule, const std::vector<Tally>& blanks);
  /// The different lists of activities that the rule's people have.
  [[nodiscard]] std::vector<std::vector<Index>> weeks_of(const FetConstraint& rule) const;

  // The third, once the rooms of each activity are known.

  void add_closure(const FetConstraint& rule);

 private:
  void admit(Index index, const std::vector<bool>& marked);

  const FetFile& file_;
  Problem& problem_;
  RuleStore store_{problem_};
  Index teachers_;
  /// By person: when they are not available. It may be empty.
  std::vector<std::vector<bool>> away_;
  /// By event: its preferred rooms, and whether a hard rule names any.
  std::vector<std::vector<bool>> asked_;
  std::vector<bool> firmly_asked_;
  /// By event, once a rule has asked.
  std::vector<std::vector<Index>> resources_;
};

}  // namespace ferz::timetable::detail
