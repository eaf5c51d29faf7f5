#include "problems/timetable/detail/rule_sheet.hpp"

#include <algorithm>
#include <map>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/lists.hpp"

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
    throw record_.error_in("rule", known.complaint(record_["rule"]));
  }
  position_ = kind - kinds.begin();
  blank_.name = kind->name;
  blank_.origin = record_.origin() + ": " + blank_.name;
  const auto read = split(kind->columns);
  for (const auto& [column, cell] : record_.cells()) {
    if (cell.empty() || column == "rule" || column == "weight") continue;
    if (std::find(read.begin(), read.end(), column) == read.end()) {
      throw record_.error_in(column, fmt::format("the rule '{}' takes nothing in the column '{}'",
                                                 kind->name, column));
    }
    blank_.origin +=
        ", " + (column == "when" || column == "value" ? cell : fmt::format("{} {}", column, cell));
  }
  const std::string weight = folded(record_["weight"]);
  if (weight == "soft" || (weight.empty() && kind->soft)) {
    blank_.weight = 1;
  } else if (!weight.empty() && weight != "hard") {
    if (weight.find_first_of("0123456789") == std::string::npos)
      throw record_.error_in(
          "weight", "a weight is a number, 'hard' or empty, not " + quote(record_["weight"]));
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
    const Index number = names.known(record_, name);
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
  Sheet sheet(lines, all, &warnings);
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

}  // namespace ferz::timetable::detail
