#pragma once

#include "problems/common/csv.hpp"
#include "problems/common/detail/names.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// Classes and their groups. `9A/French` and `9A/German` have no student in common. With a word for
/// the split, `9A/language/French` and `9A/sport/boys` do, since they are of different splits.
class Classes {
 public:
  /// Returns the number of the name. A group's class is added too.
  Index add(const Record& record, const std::string& name, const std::vector<Index>& events);
  /// The most that `close` would make the cohorts' lessons come to, with one more for each cohort.
  [[nodiscard]] std::size_t attendances() const;
  /// Call it after the last `add`. It adds the names of the splits.
  void close();

  [[nodiscard]] const Names& names() const { return names_; }
  /// Each is some students who have all their lessons together.
  [[nodiscard]] const std::vector<Resource>& cohorts() const { return cohorts_; }
  [[nodiscard]] const std::vector<Index>& cohorts_of(Index name) const {
    return entries_[name].cohorts;
  }
  /// Whether a name is the other one, or a group of that class or split.
  [[nodiscard]] bool is_within(Index name, Index other) const;
  /// Whether it names a split, such as `9A/language`.
  [[nodiscard]] bool is_split(Index name) const { return entries_[name].is_split; }
  /// Each class with the lessons of all its groups, or each group if the class never meets whole.
  [[nodiscard]] std::vector<Resource> audiences() const;

 private:
  struct Entry {
    std::vector<Index> events;
    bool is_group = false;
    bool is_split = false;
    /// For a group: its class, and its split if that has a name.
    std::vector<Index> wholes;
    /// For a class: its splits, and the groups of each.
    Names splits;
    std::vector<std::vector<Index>> groups;
    std::vector<Index> cohorts;
  };

  Index entry_for(std::string_view name);
  void add_cohorts(Index whole);

  Names names_{"class"};
  std::vector<Entry> entries_;
  std::vector<Resource> cohorts_;
};

}  // namespace ferz::timetable::detail
