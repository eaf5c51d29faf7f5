#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ferz::timetable {

// The one form of every timetabling problem. File formats are readers for it. Periods count from 0
// through the whole week, day after day.

/// A position in one of the problem's lists.
using Index = std::uint32_t;
using Cost = std::int64_t;

/// A lecture, a lesson or an exam.
struct Event {
  std::string name;
  /// In periods, all on one day.
  int length = 1;
  /// The periods that it may occupy, and the rooms that it may use. An empty list allows all.
  std::vector<bool> periods;
  std::vector<bool> rooms;
  bool needs_room = false;
  /// If set, it may stay unplaced at this cost.
  std::optional<Cost> unplaced_cost;
};

/// A teacher, a class or a student: whatever can attend only one of its events at a time.
struct Resource {
  std::string name;
  /// Each at most once.
  std::vector<Index> events;
};

/// A price on the period in which each of the events starts, and on its room. An empty list is all
/// zero.
struct Preference {
  std::vector<Index> events;
  std::vector<Cost> periods;
  std::vector<Cost> rooms;
};

/// The events are on so many different days, or in so many different rooms. Each one short or over
/// counts once. For rooms, the events must all need one.
struct Variety {
  enum class Of : std::uint8_t { days, rooms };

  std::vector<Index> events;
  Of of = Of::days;
  int least = 0;
  int most = INT32_MAX;
};

/// Each period of the resource's events counts once if it has no other next to it on that day.
struct Isolation {
  Index resource = 0;
};

/// Each two events of one of the resources count `by_distance[d]` if they start d periods apart.
struct Proximity {
  std::vector<Index> resources;
  std::vector<Cost> by_distance;
};

struct Rule {
  /// Rules of one name are reported together.
  std::string name;
  /// The cost of each thing that the rule counts. Without one the rule is hard: it must count none.
  std::optional<Cost> weight;
  std::variant<Preference, Variety, Isolation, Proximity> what;
};

struct Problem {
  static constexpr std::size_t max_events = 100'000;
  static constexpr int max_periods = 10'000;
  static constexpr std::size_t max_rooms = 10'000;

  int days = 1;
  int periods_per_day = 1;
  /// A room holds one event at a time.
  std::vector<std::string> rooms;
  std::vector<Event> events;
  std::vector<Resource> resources;
  std::vector<Rule> rules;

  [[nodiscard]] int periods() const { return days * periods_per_day; }
};

struct Placement {
  int period = 0;
  std::optional<Index> room;

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// Where each event is, if it is placed.
using Timetable = std::vector<std::optional<Placement>>;

/// Throws Error if the problem is past a limit, or names what it does not have.
void validate(const Problem& problem);

}  // namespace ferz::timetable
