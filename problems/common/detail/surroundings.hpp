#pragma once

// What stands around the data in a file that was pasted or came from a spreadsheet.

#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "problems/common/detail/text.hpp"

namespace ferz {
inline namespace detail {

/// Whether the line opens or closes a block of Markdown, as "```csv" does.
inline bool is_code_fence(std::string_view line) {
  constexpr std::size_t longest = 40;
  line = trim(line);
  return (line.starts_with("```") || line.starts_with("~~~")) && line.size() <= longest &&
         split(line, " \t,;").size() == 1;
}

/// A line without its `#` comment, or nothing of a fence. A spreadsheet's error, such as #REF!, is
/// no comment: it stands where data should.
inline std::string_view without_remarks(std::string_view line) {
  if (is_code_fence(line)) return {};
  const auto mark = line.find('#');
  const auto rest = line.substr(std::min(mark, line.size()));
  const auto word = rest.substr(0, rest.find_first_of(" \t,;\""));
  const bool capitals = std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
  const bool is_error =
      (capitals && (word.ends_with('!') || word.ends_with('?'))) || word == "#N/A";
  return is_error ? line : line.substr(0, mark);
}

/// Whether a cell announces a row of sums.
inline bool announces_total(std::string_view cell) {
  const std::string word = lower_case(trim(cell.substr(0, cell.find_last_not_of(':') + 1)));
  return word == "total" || word == "totals" || word == "grand total";
}

/// Says that the columns under these headings are not read.
inline std::string columns_not_read(std::vector<std::string> headings) {
  constexpr std::size_t most_named = 8;
  const std::size_t count = headings.size();
  headings.resize(std::min(count, most_named));
  for (auto& heading : headings) heading = quote(heading);
  return fmt::format("the column{} {}{} {} not read", count == 1 ? "" : "s",
                     fmt::join(headings, ", "), count > most_named ? " and others" : "",
                     count == 1 ? "is" : "are");
}

}  // namespace detail
}  // namespace ferz
