#include "problems/timetable/detail/sittings.hpp"

#include <algorithm>
#include <utility>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/rule_sheet.hpp"

namespace ferz::timetable::detail {
namespace {

/// One order of day and month must fit the whole file.
std::vector<Date> dates_of(const std::vector<Record>& records) {
  std::vector<Date> day_first;
  std::vector<Date> month_first;
  const Record* doubtful = nullptr;
  for (const Record& record : records) {
    const auto [a, b] = parse_date(record.text("date"));
    if (!a && !b) throw record.error(quote(record["date"]) + " is not a date such as 2027-05-03");
    if (a) day_first.push_back(*a);
    if (b) month_first.push_back(*b);
    if (a != b && doubtful == nullptr) doubtful = &record;
  }
  const bool day_fits = day_first.size() == records.size();
  if (doubtful == nullptr || day_fits != (month_first.size() == records.size()))
    return day_fits ? day_first : month_first;
  throw doubtful->error(
      fmt::format("it is not clear whether {} has the day or the month first; write dates as "
                  "2027-05-03 or 3 May 2027",
                  quote((*doubtful)["date"])));
}

Sitting sitting_of(const Record& record, Date date) {
  Sitting sitting{.name = record["period"], .date = date, .start = time_in(record, "start")};
  // A spreadsheet shows a plain date with the time 00:00.
  if (const auto time = time_after_date(record["date"]); time > 0 && !sitting.start)
    sitting.start = time;
  if (!record["minutes"].empty()) sitting.length = record.integer("minutes", 1, 1440);
  if (const auto end = time_in(record, "end")) {
    if (!sitting.start || *end <= *sitting.start)
      throw record.error("a period with an end needs a start before it");
    sitting.length = *end - *sitting.start;
  }
  return sitting;
}

/// Of what the row says twice in different ways, and of the file's first spreadsheet serial.
void warn_of_doubts(const Record& record, const Sitting& sitting, bool& serials_explained,
                    std::vector<std::string>& warnings) {
  const auto taken = [&](std::string_view column, std::string_view meaning) {
    warnings.push_back(fmt::format("{}: {} in the column '{}' is taken to be {}", record.origin(),
                                   quote(record[column]), column, meaning));
  };
  const std::string when =
      spoken_date(*sitting.date) + (sitting.start ? ", " + clock_time(*sitting.start) : "");
  const std::chrono::weekday weekday(*sitting.date);
  const auto time = time_after_date(record["date"]);
  if (parse_weekday(record["date"].substr(0, record["date"].find(','))).value_or(weekday) !=
          weekday ||
      (time > 0 && time != sitting.start))
    taken("date", when);
  if (sitting.length && record.integer("minutes", 1, 1440, sitting.length) != sitting.length)
    taken("minutes", fmt::format("{}, from the start to the end", *sitting.length));
  for (const std::string_view column : {"date", "start", "end"}) {
    if (!parse_serial(record[column]) || std::exchange(serials_explained, true)) continue;
    taken(column, "a spreadsheet's serial for " +
                      (column == "date" ? when : clock_time(*time_in(record, column))));
  }
}

/// The periods from the first to the last that an item such as "3", "day 2" or a date names.
class SittingFinder {
 public:
  explicit SittingFinder(const Diary& diary) : diary_(diary) {
    for (const Sitting& sitting : diary.sittings) names_.add(sitting.name);
  }

  [[nodiscard]] const Names& names() const { return names_; }

  [[nodiscard]] std::optional<std::pair<Cost, Cost>> range(std::string_view item) const {
    if (const auto found = one(item)) return found;
    for (const auto& [from, to] : range_ends(item)) {
      const auto first = one(from);
      const auto last =
          one(folded(from).starts_with("day") && parse_integer(to) ? "day " + std::string(to)
                                                                   : std::string(to));
      if (first && last && first->first <= last->second)
        return std::pair(first->first, last->second);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<std::pair<Cost, Cost>> one(std::string_view item) const {
    const auto whole_day = [&](Cost day) {
      return std::pair(day * diary_.periods_per_day, (day + 1) * diary_.periods_per_day - 1);
    };
    if (const auto known = names_.find(item))
      return std::pair(diary_.sittings[*known].period, diary_.sittings[*known].period);
    const std::string key = folded(item);
    const auto number =
        parse_integer(trim(std::string_view(key).substr(key.starts_with("day") ? 3 : 0)))
            .value_or(0);
    if (number >= 1 && number <= Problem::max_periods) {
      if (key.starts_with("day") && diary_.has_days && (diary_.tentative || number <= diary_.days))
        return whole_day(number - 1);
      if (!key.starts_with("day") && diary_.tentative) return std::pair(number - 1, number - 1);
    }
    const auto first = diary_.sittings[0].date;
    const auto inside = [&](std::optional<Date> date) {
      return date && first && *date >= *first && (*date - *first).count() < diary_.days
                 ? date
                 : std::nullopt;
    };
    const auto [a, b] = parse_date(item);
    if (inside(a) && inside(b) && a != b) return std::nullopt;
    const auto date = inside(a) ? a : inside(b);
    return date ? std::optional(whole_day((*date - *first).count())) : std::nullopt;
  }

  const Diary& diary_;
  Names names_{"period"};
};

}  // namespace

std::optional<int> time_in(const Record& record, std::string_view column) {
  const auto serial = parse_serial(record[column]);
  const auto time = serial ? time_after_date(record[column]) : parse_time(record[column]);
  if (time || record[column].empty()) return time;
  throw record.error_in(column, quote(record[column]) + " is not a time such as 09:00");
}

Diary read_diary(Lines& lines, std::vector<std::string>& warnings) {
  Sheet sheet(lines,
              {{{"period", "name"}},
               {{"date"}, true},
               {{"start", "time"}},
               {{"end"}},
               {{"minutes", "length", "duration"}}},
              &warnings);
  std::vector<Record> records;
  while (const Record* record = sheet.next()) {
    if (records.size() == Problem::max_periods)
      throw record->error(fmt::format("a session has at most {} periods", Problem::max_periods));
    records.push_back(*record);
  }
  if (records.empty()) throw lines.error("the file lists no period");
  const auto dates = dates_of(records);
  std::vector<std::pair<Sitting, const Record*>> listed;
  listed.reserve(records.size());
  // In a workbook every date is one.
  bool serials_explained = records[0].in_workbook();
  for (std::size_t i = 0; i < records.size(); ++i) {
    listed.emplace_back(sitting_of(records[i], dates[i]), &records[i]);
    warn_of_doubts(records[i], listed.back().first, serials_explained, warnings);
  }
  std::stable_sort(listed.begin(), listed.end(), [](const auto& a, const auto& b) {
    return std::tie(a.first.date, a.first.start) < std::tie(b.first.date, b.first.start);
  });
  Diary diary;
  Names names;
  for (auto& [sitting, record] : listed) {
    if (sitting.name.empty()) sitting.name = std::to_string(names.size() + 1);
    if (names.add(sitting.name) < diary.sittings.size())
      throw record->error("the period " + quote(sitting.name) + " is listed twice");
    if (!diary.sittings.empty() && diary.sittings.back().date == sitting.date) {
      const Sitting& last = diary.sittings.back();
      if (last.start && *last.start + last.length.value_or(1) > sitting.start)
        throw record->error("this period overlaps " + quote(last.name));
      sitting.period = last.period + 1;
    }
    diary.periods_per_day = std::max(diary.periods_per_day, sitting.period + 1);
    diary.days = static_cast<int>((*sitting.date - *listed[0].first.date).count()) + 1;
    if (diary.days > 366) throw record->error("this date is over a year after the first");
    diary.sittings.push_back(sitting);
  }
  diary.last_row = *listed.back().second;
  for (Sitting& sitting : diary.sittings) {
    sitting.period +=
        static_cast<int>((*sitting.date - *diary.sittings[0].date).count()) * diary.periods_per_day;
  }
  return diary;
}

std::vector<bool> sittings_in(const Diary& diary, const Record& record, std::string_view column) {
  const SittingFinder finder(diary);
  const std::string_view text = record.text(column);
  std::vector<bool> marked(static_cast<std::size_t>(diary.days) * diary.periods_per_day);
  for (const std::string_view item : finder.range(text) ? std::vector{text} : list_items(text)) {
    const auto range = finder.range(item);
    if (!range && (parse_date(item).day_first || parse_date(item).month_first)) {
      throw record.error(quote(item) +
                         " does not name one day of the session; write dates as 2027-05-03");
    }
    if (!range) throw record.error(finder.names().complaint(item));
    for (Cost period = range->first;
         period <= std::min<Cost>(range->second, std::ssize(marked) - 1); ++period)
      marked[period] = true;
  }
  return marked;
}

std::vector<Sitting> numbered_sittings(int count) {
  std::vector<Sitting> sittings;
  sittings.reserve(count);
  for (int period = 0; period < count; ++period)
    sittings.push_back({std::to_string(period + 1), period});
  return sittings;
}

}  // namespace ferz::timetable::detail
