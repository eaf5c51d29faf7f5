#pragma once

#include <functional>

#include "problems/common/csv.hpp"
#include "problems/common/detail/names.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

// The rules files of schools and of exam sessions.

/// A kind of rule as users know it.
struct RuleKind {
  std::string_view name;
  /// Those that it reads, with spaces between them.
  std::string_view columns;
  /// What it demands, as the manual and the template say it.
  std::string_view says;
  /// Whether it is soft when no weight is given.
  bool soft = false;
};

class RuleRow;

/// All that there is to a rule, but for the plain scorer of what it compiles to.
template <typename Maker>
struct RuleDefinition {
  RuleKind kind;
  std::function<void(Maker&, const RuleRow&)> compile;
  /// The rows of an earlier pass are all compiled first.
  int pass = 1;
};

template <typename Maker>
std::vector<RuleKind> kinds_of(const std::vector<RuleDefinition<Maker>>& definitions) {
  std::vector<RuleKind> kinds;
  kinds.reserve(definitions.size());
  for (const auto& definition : definitions) kinds.push_back(definition.kind);
  return kinds;
}

/// A row of a rules file.
class RuleRow {
 public:
  /// Throws Error for an unknown rule, or a cell that the rule would not read.
  RuleRow(Record record, const std::vector<RuleKind>& kinds);

  [[nodiscard]] std::string_view kind() const { return blank_.name; }
  /// Its place in the list of kinds.
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] bool hard() const { return !blank_.weight; }
  [[nodiscard]] const Record& record() const { return record_; }

  /// A rule with this row's name, weight and origin.
  [[nodiscard]] Rule rule(decltype(Rule::what) what) const;

  /// The numbers of the names in a cell, in its order. The word "all" gives all.
  [[nodiscard]] std::vector<Index> named(std::string_view column, const Names& names) const;

 private:
  Record record_;
  Rule blank_;
  std::size_t position_ = 0;
};

std::vector<RuleRow> read_rule_rows(Lines& lines, const std::vector<std::string_view>& columns,
                                    const std::vector<RuleKind>& kinds,
                                    std::vector<std::string>& warnings);

/// The parts of a list such as "Mon 1, Tue 2" or "3+4".
std::vector<std::string_view> list_items(std::string_view text);

/// The ways to read "1-3" or "Mon to Wed" as two ends.
std::vector<std::pair<std::string_view, std::string_view>> range_ends(std::string_view text);

}  // namespace ferz::timetable::detail
