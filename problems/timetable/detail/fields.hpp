#pragma once

#include "problems/common/detail/text.hpp"
#include "problems/common/lines.hpp"

namespace ferz::timetable::detail {

// The lines of ITC and Toronto files.

using Fields = std::vector<std::string_view>;

/// The fields of the next line that has any, valid until the next call. Empty at the end.
inline Fields next_fields(Lines& lines, std::string_view separators = " \t") {
  lines.limit_length();
  while (const auto line = lines.next()) {
    if (auto fields = split(*line, separators); !fields.empty()) return fields;
  }
  return {};
}

/// The same in a solution, which has a line for each event.
inline Fields next_entry(Lines& lines, std::string_view separators = " \t") {
  constexpr std::size_t most_lines = 1'000'000;
  Fields fields = next_fields(lines, separators);
  if (lines.number() <= most_lines) return fields;
  throw lines.error(fmt::format("a solution has at most {} lines", most_lines));
}

inline int number_in(const Lines& lines, std::string_view field, std::string_view what, int least,
                     int most) {
  const auto value = parse_integer(field);
  if (value && *value >= least && *value <= most) return static_cast<int>(*value);
  throw lines.error(fmt::format("{} must be a whole number from {} to {}, not {}", what, least,
                                most, quote(field)));
}

/// `form` names the fields, with a space between them.
inline void require_fields(const Lines& lines, const Fields& fields, std::string_view form) {
  if (fields.size() == split(form).size()) return;
  throw lines.error(
      fmt::format("expected {}, but the line has {}", form, counted(std::ssize(fields), "field")));
}

}  // namespace ferz::timetable::detail
