#pragma once

#include "problems/common/csv.hpp"
#include "problems/common/detail/names.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// The rooms of a rooms file, or those that lessons name.
struct RoomList {
  Names names{"room"};
  /// Their names and their kinds, with the rooms of each.
  Names labels{"room or kind of room"};
  std::vector<std::vector<Index>> by_label;
  /// INT32_MAX where none is given.
  std::vector<int> seats;
  /// As in `Problem`.
  std::vector<std::optional<Index>> sites;

  /// Does nothing for a room that is there. Throws the record's Error for one too many.
  void add(const Record& record, const std::string& name, int room_seats,
           const std::string& kinds = {});
  /// Marks the rooms that a cell names, by name or by kind.
  [[nodiscard]] std::vector<bool> named(const Record& record, std::string_view column) const;
};

RoomList read_rooms(Lines& lines, bool with_sites, std::vector<std::string>& warnings);

}  // namespace ferz::timetable::detail
