#pragma once

#include "problems/timetable/detail/fet_file.hpp"

namespace ferz::timetable::detail {

/// One constraint of a FET file, and what its fields name. Each call throws Error for a field that
/// is missing or wrong.
class FetConstraint {
 public:
  FetConstraint(const FetFile& file, const Problem& problem, pugi::xml_node element);

  /// Whether its kind has these words in it.
  [[nodiscard]] bool is(std::string_view words) const {
    return kind.find(words) != std::string_view::npos;
  }
  [[nodiscard]] int number(const char* name, int most = Problem::max_periods) const;
  /// The periods that it lists. One without a day, or without an hour, is on each.
  [[nodiscard]] std::vector<bool> periods() const;
  /// The periods of each day from its first hour, up to its last or to the end of the day.
  [[nodiscard]] std::vector<bool> interval() const;
  [[nodiscard]] std::vector<bool> rooms() const;
  /// The activities that it names by id, less those that are switched off.
  [[nodiscard]] std::vector<Index> listed() const;
  /// The activities that agree with each field that is filled in.
  [[nodiscard]] std::vector<Index> matching() const;
  /// For a home room: the activities of just its teacher, or just its set of students.
  [[nodiscard]] std::vector<Index> residents() const;
  /// Teachers by their number, and then the smallest sets of students by theirs. The start of the
  /// kind, such as "StudentsSet", says whom it is for.
  [[nodiscard]] std::vector<Index> people() const;
  /// The element that FET 7 calls so, which may be empty.
  [[nodiscard]] pugi::xml_node field(std::string_view name) const;

  pugi::xml_node node;
  /// Without the word "Constraint".
  std::string_view kind;
  /// A rule with its name, weight and origin.
  Rule blank;

 private:
  const FetFile& file_;
  const Problem& problem_;
};

}  // namespace ferz::timetable::detail
