#include "problems/timetable/detail/rule_sheet.hpp"

#include <algorithm>
#include <map>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/places.hpp"

namespace ferz::timetable::detail {
namespace {

constexpr int max_rule_weight = 10'000;
constexpr std::size_t max_rule_rows = 200'000;

/// Takes "Max_gaps_per_day" for "most gaps a day".
std::string plain_rule_name(std::string_view text) {
  static const std::map<std::string_view, std::string_view> usual{
      {"max", "most"},      {"maximum", "most"}, {"min", "least"},
      {"minimum", "least"}, {"per", "a"},        {"pin", "pinned"},
      {"breaks", "break"},  {"room", "rooms"},   {"prefer", "preferred"}};
  const std::string lowered = folded(text);
  std::string name;
  for (const auto word : split(lowered, " _-.")) {
    name += name.empty() ? "" : " ";
    name += usual.contains(word) ? usual.at(word) : word;
  }
  return name;
}

}  // namespace

RuleRow::RuleRow(Record record, const std::vector<RuleKind>& kinds) : record_(std::move(record)) {
  const std::string name = plain_rule_name(record_.text("rule"));
  const auto kind = std::find_if(kinds.begin(), kinds.end(), [&](const RuleKind& k) {
    return plain_rule_name(k.name) == name;
  });
  if (kind == kinds.end()) {
    Names known("rule");
    for (const RuleKind& other : kinds) known.add(other.name);
    throw record_.error(known.complaint(record_["rule"]));
  }
  blank_.name = kind->name;
  blank_.origin = record_.origin() + ": " + blank_.name;
  const auto read = split(kind->columns);
  for (const auto& [column, cell] : record_.cells()) {
    if (cell.empty() || column == "rule" || column == "weight") continue;
    if (std::find(read.begin(), read.end(), column) == read.end()) {
      throw record_.error(
          fmt::format("the rule '{}' takes nothing in the column '{}'", kind->name, column));
    }
    blank_.origin +=
        ", " + (column == "when" || column == "value" ? cell : fmt::format("{} {}", column, cell));
  }
  const std::string weight = folded(record_["weight"]);
  if (weight == "soft" || (weight.empty() && kind->soft)) {
    blank_.weight = 1;
  } else if (!weight.empty() && weight != "hard") {
    if (weight.find_first_of("0123456789") == std::string::npos)
      throw record_.error("a weight is a number, 'hard' or empty, not " + quote(record_["weight"]));
    blank_.weight = record_.integer("weight", 0, max_rule_weight);
  }
}

Rule RuleRow::rule(decltype(Rule::what) what) const {
  return {blank_.name, blank_.weight, std::move(what), blank_.origin};
}

std::vector<Index> RuleRow::named(std::string_view column, const Names& names) const {
  const std::string& cell = record_[column];
  if (const auto whole = names.find(cell)) return {*whole};
  if (folded(cell) == "all" || cell == "*") return every(names.size());
  std::vector<Index> numbers;
  for (const std::string& name : names_in(cell)) {
    const Index number = record_.known(names, name);
    if (std::find(numbers.begin(), numbers.end(), number) == numbers.end())
      numbers.push_back(number);
  }
  return numbers;
}

std::vector<RuleRow> read_rule_rows(Lines& lines, const std::vector<std::string_view>& columns,
                                    const std::vector<RuleKind>& kinds,
                                    std::vector<std::string>& warnings) {
  std::vector<Column> all{{{"rule", "rules"}, true}};
  for (const std::string_view names : columns) all.push_back({split(names)});
  all.push_back({{"weight"}});
  Sheet sheet(lines, all);
  warnings.insert(warnings.end(), sheet.warnings().begin(), sheet.warnings().end());
  std::vector<RuleRow> rows;
  while (const Record* record = sheet.next()) {
    if (rows.size() == max_rule_rows)
      throw record->error(fmt::format("a file has at most {} rules", max_rule_rows));
    rows.emplace_back(*record, kinds);
  }
  return rows;
}

std::vector<std::string_view> list_items(std::string_view text) {
  auto items = split(text, ",;+");
  for (auto& item : items) item = trim(item);
  std::erase(items, "");
  return items;
}

std::vector<std::pair<std::string_view, std::string_view>> range_ends(std::string_view text) {
  std::vector<std::pair<std::string_view, std::string_view>> ways;
  for (const std::string_view dash : {" to ", "-", "\xe2\x80\x93", ".."}) {
    for (auto at = text.find(dash); at != std::string_view::npos && ways.size() < 20;
         at = text.find(dash, at + 1)) {
      ways.emplace_back(trim(text.substr(0, at)), trim(text.substr(at + dash.size())));
    }
  }
  return ways;
}

std::vector<Preference> kept_within(const Problem& problem, const std::vector<Index>& events,
                                    std::vector<bool> allowed) {
  std::map<int, std::vector<Index>> by_length;
  for (const Index event : events) by_length[problem.events[event].length].push_back(event);
  allowed.flip();
  std::vector<Preference> rules;
  for (auto& [length, alike] : by_length) {
    std::vector<Cost> prices(problem.periods());
    for (int start = 0; start < problem.periods(); ++start)
      prices[start] = touches(problem, alike[0], start, allowed) ? 1 : 0;
    rules.push_back({std::move(alike), std::move(prices)});
  }
  return rules;
}

Preference kept_in_rooms(std::vector<Index> events, const std::vector<bool>& rooms) {
  Preference rule{.events = std::move(events), .no_room = 1};
  for (const bool allowed : rooms) rule.rooms.push_back(allowed ? 0 : 1);
  return rule;
}

Index RoomList::add(const std::string& name, int room_seats, const std::string& kinds) {
  const Index room = names.add(name);
  if (room < seats.size()) return room;
  seats.push_back(room_seats);
  auto own = names_in(kinds);
  own.push_back(name);
  for (const std::string& label : own) {
    const Index number = labels.add(label);
    by_label.resize(labels.size());
    by_label[number].push_back(room);
  }
  return room;
}

std::vector<bool> RoomList::named(const Record& record, std::string_view column) const {
  const std::string& cell = record.text(column);
  const bool whole = labels.find(cell).has_value();
  std::vector<bool> marked(names.size(),
                           !whole && (folded(cell) == "all" || folded(cell) == "any"));
  if (!marked.empty() && marked[0]) return marked;
  for (const std::string& label : whole ? std::vector{cell} : names_in(cell)) {
    for (const Index room : by_label[record.known(labels, label)]) marked[room] = true;
  }
  return marked;
}

RoomList read_rooms(Lines& lines, std::vector<std::string>& warnings) {
  Sheet sheet(
      lines,
      {{{"room", "name", "rooms"}, true}, {{"seats", "capacity", "size"}}, {{"kind", "type"}}});
  warnings.insert(warnings.end(), sheet.warnings().begin(), sheet.warnings().end());
  RoomList rooms;
  while (const Record* record = sheet.next()) {
    const std::string& name = record->text("room");
    if (const std::string key = folded(name); key == "total" || key == "total:" || key == "sum") {
      warnings.push_back(
          fmt::format("{}: {} is not taken to be a room", record->origin(), quote(name)));
      continue;
    }
    if (rooms.names.find(name)) throw record->error("the room " + quote(name) + " is listed twice");
    if (rooms.names.size() == Problem::max_rooms)
      throw record->error(fmt::format("there can be at most {} rooms", Problem::max_rooms));
    rooms.add(name, record->integer("seats", 0, 1'000'000, INT32_MAX), (*record)["kind"]);
  }
  if (rooms.seats.empty()) throw lines.error("the file lists no room");
  return rooms;
}

}  // namespace ferz::timetable::detail
