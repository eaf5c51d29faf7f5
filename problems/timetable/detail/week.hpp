#pragma once

#include <memory>

#include "problems/common/csv.hpp"
#include "problems/common/detail/names.hpp"

namespace ferz::timetable::detail {

/// "Mon A" to "Fri A", then "Mon B", and so on. One week keeps its names.
std::vector<std::string> cycle_days(const std::vector<std::string>& days, int weeks);

/// The week, from 0, that "B", "week B" or "2" names.
std::optional<int> week_named(std::string_view text, int weeks);

/// Reads days and periods as people type them.
class Week {
 public:
  /// Throws Error if two days have one name. In a cycle of several `weeks`, the names are those
  /// that `cycle_days` gives.
  Week(const std::vector<std::string>& days, int periods_per_day, int weeks = 1);

  /// By its name, or by one that only it starts like: "Monday" for "Mon", or the other way round.
  [[nodiscard]] std::optional<int> day(std::string_view name) const;
  [[nodiscard]] const Names& days() const { return days_; }

  /// Marks the periods of a list such as "Mon, Tue 1-3, Wed-Fri 6". Numbers without a day are on
  /// the days of the item before, or else on all. In a cycle, "Mon" is in every week, and "week B"
  /// is all its days. Throws the record's Error.
  [[nodiscard]] std::vector<bool> periods(const Record& record, std::string_view text) const;

 private:
  struct Span {
    int first;
    int last;
  };

  [[nodiscard]] std::optional<Span> days_in(std::string_view text) const;
  /// By day. It is empty if the text names none.
  [[nodiscard]] std::vector<bool> marked_days(std::string_view text) const;
  [[nodiscard]] static std::optional<Span> numbers_in(std::string_view text);

  Names days_{"day"};
  int periods_per_day_;
  int weeks_;
  /// Of a cycle: the days without their letter.
  std::shared_ptr<const Week> one_week_;
};

}  // namespace ferz::timetable::detail
