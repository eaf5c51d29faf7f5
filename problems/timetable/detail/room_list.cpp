#include "problems/timetable/detail/room_list.hpp"
#include "problems/common/detail/text.hpp"

#include <algorithm>

namespace ferz::timetable::detail {

void RoomList::add(const Record& record, const std::string& name, int room_seats,
                   const std::string& kinds) {
  const Index room = names.add(name);
  if (room < seats.size()) return;
  if (room == Problem::max_rooms)
    throw record.error(fmt::format("there can be at most {} rooms", Problem::max_rooms));
  seats.push_back(room_seats);
  auto own = names_in(kinds);
  own.push_back(name);
  for (const std::string& label : own) {
    const Index number = labels.add(label);
    by_label.resize(labels.size());
    by_label[number].push_back(room);
  }
}

std::vector<bool> RoomList::named(const Record& record, std::string_view column) const {
  const std::string& cell = record.text(column);
  const bool whole = labels.find(cell).has_value();
  std::vector<bool> marked(names.size(),
                           !whole && (folded(cell) == "all" || folded(cell) == "any"));
  if (!marked.empty() && marked[0]) return marked;
  for (const std::string& label : whole ? std::vector{cell} : names_in(cell)) {
    for (const Index room : by_label[labels.known(record, label)]) marked[room] = true;
  }
  return marked;
}

RoomList read_rooms(Lines& lines, bool with_sites, std::vector<std::string>& warnings) {
  std::vector<Column> columns{
      {{"room", "name", "rooms"}, true}, {{"seats", "capacity", "size"}}, {{"kind", "type"}}};
  if (with_sites) columns.push_back({{"site", "building", "campus"}});
  Sheet sheet(lines, columns, &warnings);
  RoomList rooms;
  Names sites;
  std::string unsized;
  while (const Record* record = sheet.next()) {
    const std::string& name = record->text("room");
    if (rooms.names.find(name))
      throw record->error_in("room", "the room " + quote(name) + " is listed twice");
    rooms.add(*record, name, record->integer("seats", 0, 1'000'000, INT32_MAX), (*record)["kind"]);
    rooms.sites.emplace_back(sites.add((*record)["site"]));
    if ((*record)["seats"].empty() && unsized.empty())
      unsized = fmt::format("{}: the room {}", record->origin(), quote(name));
  }
  if (sites.size() < 2) rooms.sites.clear();
  // It may be a note below the table.
  if (const auto count = std::ranges::count(rooms.seats, INT32_MAX);
      count > 0 && count < std::ssize(rooms.seats))
    warnings.push_back(unsized + " has no seats given, so it is taken to hold any number" +
                       (count > 1 ? fmt::format(" (and {} more)", count - 1) : ""));
  if (rooms.seats.empty()) throw lines.error("the file lists no room");
  return rooms;
}

}  // namespace ferz::timetable::detail
