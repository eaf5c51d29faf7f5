#include "problems/timetable/detail/week.hpp"

#include <algorithm>

#include "problems/common/detail/dates.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/rule_sheet.hpp"

namespace ferz::timetable::detail {

std::vector<std::string> cycle_days(const std::vector<std::string>& days, int weeks) {
  if (weeks == 1) return days;
  std::vector<std::string> all;
  for (int week = 0; week < weeks; ++week) {
    for (const std::string& day : days) all.push_back(day + ' ' + static_cast<char>('A' + week));
  }
  return all;
}

std::optional<int> week_named(std::string_view text, int weeks) {
  const std::string key = folded(text);
  const std::string_view label =
      trim(std::string_view(key).substr(key.starts_with("week") ? 4 : 0));
  for (int week = 0; week < weeks && label.size() == 1; ++week) {
    if (label[0] == 'a' + week || label[0] == '1' + week) return week;
  }
  return std::nullopt;
}

Week::Week(const std::vector<std::string>& days, int periods_per_day, int weeks)
    : periods_per_day_(periods_per_day), weeks_(weeks) {
  std::vector<std::string> first_week;
  for (const std::string& name : days) {
    if (days_.find(name)) throw Error("the day " + quote(name) + " is named twice");
    if (days_.add(name) < days.size() / weeks && weeks > 1)
      first_week.push_back(name.substr(0, name.size() - 2));
  }
  if (weeks > 1) one_week_ = std::make_shared<Week>(first_week, periods_per_day);
}

std::optional<int> Week::day(std::string_view name) const {
  if (const auto exact = days_.find(name)) return *exact;
  const std::string key = folded(name);
  if (key.size() < 2 || key.find_first_of("0123456789 -") != std::string::npos) return std::nullopt;
  std::optional<int> found;
  for (int day = 0; day < std::ssize(days_.list()); ++day) {
    const std::string known = folded(days_[day]);
    if (!known.starts_with(key) && !(key.starts_with(known) && parse_weekday(key))) continue;
    if (found) return std::nullopt;
    found = day;
  }
  return found;
}

std::optional<Week::Span> Week::days_in(std::string_view text) const {
  if (const auto one = day(text)) return Span{*one, *one};
  if (folded(text) == "all" || text == "*") return Span{0, static_cast<int>(days_.size()) - 1};
  for (const auto& [from, to] : range_ends(text)) {
    const auto first = day(from);
    const auto last = day(to);
    if (first && last && *first <= *last) return Span{*first, *last};
  }
  return std::nullopt;
}

std::vector<bool> Week::marked_days(std::string_view text) const {
  std::vector<bool> marked;
  const auto mark = [&](Span span, int offset) {
    marked.resize(days_.size());
    std::fill(marked.begin() + offset + span.first, marked.begin() + offset + span.last + 1, true);
  };
  const int length = static_cast<int>(days_.size()) / weeks_;
  const auto week = folded(text).starts_with("week") ? week_named(text, weeks_) : std::nullopt;
  if (const auto each = one_week_ ? one_week_->days_in(text) : std::nullopt) {
    for (int turn = 0; turn < weeks_; ++turn) mark(*each, turn * length);
  } else if (const auto span = days_in(text)) {
    mark(*span, 0);
  } else if (week && weeks_ > 1) {
    mark({0, length - 1}, *week * length);
  }
  return marked;
}

std::optional<Week::Span> Week::numbers_in(std::string_view text) {
  auto ways = range_ends(text);
  ways.emplace_back(text, text);
  for (const auto& [from, to] : ways) {
    const auto first = parse_integer(from).value_or(-1);
    const auto last = parse_integer(to).value_or(-1);
    if (0 <= first && first <= last && last <= INT32_MAX)
      return Span{static_cast<int>(first), static_cast<int>(last)};
  }
  return std::nullopt;
}

std::vector<bool> Week::periods(const Record& record, std::string_view text) const {
  std::vector<bool> marked(days_.size() * periods_per_day_);
  std::vector<bool> days(days_.size(), true);
  if (list_items(text).empty())
    throw record.error_in("when",
                          "this rule needs a time, such as 'Mon 1-3', in the column 'when'");
  for (const std::string_view item : list_items(text)) {
    std::optional<Span> numbers;
    // The days take as much of the item as they can, since their names may end in digits.
    for (std::size_t cut = std::min<std::size_t>(item.size(), 200) + 1; !numbers && cut-- > 0;) {
      const auto named = cut == 0 ? days : marked_days(trim(item.substr(0, cut)));
      if (named.empty()) continue;
      numbers = cut == item.size() ? Span{1, periods_per_day_} : numbers_in(trim(item.substr(cut)));
      if (numbers) days = named;
    }
    if (!numbers) {
      const auto word = trim(item.substr(0, item.find_first_of("0123456789-")));
      if (!word.empty() && marked_days(word).empty())
        throw record.error_at(item, days_.complaint(word));
      throw record.error_at(
          item, quote(item) + " is not a time such as 'Mon', 'Mon 3', 'Mon-Wed 1 to 3' or '4'");
    }
    if (parse_serial(item)) {
      throw record.error_at(
          item,
          quote(item) + " is a spreadsheet's serial for a date; write '1 to 3' in place of '1-3'");
    }
    if (numbers->first < 1 || numbers->last > periods_per_day_) {
      throw record.error_at(item, fmt::format("in {}: the periods of a day are 1 to {}",
                                              quote(item), periods_per_day_));
    }
    for (int day = 0; day < std::ssize(days); ++day) {
      if (!days[day]) continue;
      const auto first = marked.begin() + std::ptrdiff_t{day} * periods_per_day_;
      std::fill(first + numbers->first - 1, first + numbers->last, true);
    }
  }
  return marked;
}

}  // namespace ferz::timetable::detail
