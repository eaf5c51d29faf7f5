#pragma once

#include <algorithm>
#include <numeric>

#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// The positions in a list of this size.
inline std::vector<Index> every(std::size_t count) {
  std::vector<Index> all(count);
  std::iota(all.begin(), all.end(), 0U);
  return all;
}

/// In ascending order, and each once.
inline std::vector<Index> as_set(std::vector<Index> list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
  return list;
}

/// The events in each room that has any.
inline std::vector<Resource> room_users(const Problem& problem, const Timetable& timetable) {
  std::vector<Resource> rooms;
  rooms.reserve(problem.rooms.size());
  for (const std::string& name : problem.rooms) rooms.push_back({name});
  for (Index event = 0; event < timetable.size(); ++event) {
    const auto& place = timetable[event];
    if (place && place->room) rooms[*place->room].events.push_back(event);
  }
  std::erase_if(rooms, [](const Resource& room) { return room.events.empty(); });
  return rooms;
}

/// Sets the flags that `more` has. The list grows to hold them.
inline void mark(std::vector<bool>& list, const std::vector<bool>& more) {
  list.resize(std::max(list.size(), more.size()));
  for (std::size_t i = 0; i < more.size(); ++i) list[i] = list[i] || more[i];
}

}  // namespace ferz::timetable::detail
