#include "problems/timetable/detail/rule_batch.hpp"

#include <algorithm>
#include <bit>

#include "problems/common/error.hpp"
#include "problems/timetable/detail/places.hpp"

namespace ferz::timetable::detail {

void RuleBatch::add(const Preference& rule, Cost weight) {
  auto periods = rule.periods;
  auto rooms = rule.rooms;
  if (!rooms.empty() || rule.no_room != 0) {
    rooms.resize(problem_.rooms.size());
    rooms.resize(grid_.columns, rule.no_room);
  }
  for (auto* prices : {&periods, &rooms}) {
    for (Cost& price : *prices) {
      if (__builtin_mul_overflow(price, weight, &price)) throw Error("a price is too large");
    }
  }
  for (const Index event : rule.events) prices_.push_back({pieces_[event].var, periods, rooms});
}

void RuleBatch::add(const Closure& rule, Cost weight) {
  for (const Index event : rule.events) {
    if (!problem_.events[event].needs_room) continue;
    throw_if_stopped(budget_);
    std::vector<bool> starts(problem_.periods());
    for (int start = 0; start < problem_.periods(); ++start)
      starts[start] = touches(problem_, event, start, rule.periods);
    const auto price = [grid = grid_, starts, rooms = rule.rooms, weight](auto values) {
      const csp::Value cell = values[0];
      return grid.contains(cell) && grid.column(cell) < std::ssize(rooms) &&
                     rooms[grid.column(cell)] && starts[grid.row(cell)]
                 ? weight
                 : 0;
    };
    others_.push_back(csp::price({pieces_[event].var}, price));
  }
}

void RuleBatch::add(const Variety& rule, Cost weight) {
  // The engine's variety would take "no room" for a room.
  const auto may_lack_room = [&](Index event) {
    return suits(problem_.events[event], std::nullopt);
  };
  const bool by_room = rule.of == Variety::Of::rooms;
  if (by_room ? std::ranges::any_of(rule.events, may_lack_room)
              : rule.of == Variety::Of::stretches) {
    csp::Occupancy group{.by_column = by_room,
                         .least_used = std::max(rule.least, 0),
                         .most_used = std::max(rule.most, 0),
                         .weight = weight};
    for (const Index event : rule.events) group.pieces.push_back(pieces_[event]);
    group.bins = by_room ? sites_for(problem_, true) : rule.stretches;
    if (by_room) {
      group.bins.resize(grid_.columns);
    } else {
      group.least_each = rule.least_each;
      group.most_each = rule.most_each;
      group.may_be_empty = rule.may_be_empty;
    }
    return occupancies_.push_back(std::move(group));
  }
  csp::Variety group{.least = rule.least, .most = rule.most, .weight = weight};
  for (const Index event : rule.events) group.vars.push_back(pieces_[event].var);
  (rule.of == Variety::Of::days ? days_ : rooms_).push_back(std::move(group));
}

void RuleBatch::add(const Isolation& rule, Cost weight) {
  if (!isolation_measure_) {
    isolation_measure_ = patterns_.measures.size();
    patterns_.measures.emplace_back(
        [](std::uint64_t busy) { return std::popcount(busy & ~(busy << 1) & ~(busy >> 1)); });
  }
  auto& group = patterns_.groups.emplace_back(csp::PieceGroup{.weight = weight});
  group.measures.assign(problem_.days, *isolation_measure_);
  for (const Index event : problem_.resources[rule.resource].events)
    group.pieces.push_back(pieces_[event]);
}

void RuleBatch::add(const Proximity& rule, Cost weight) {
  std::vector<csp::WeightedPair> pairs;
  const auto add_pair = [&](Index first, Index second, Cost shared) {
    pairs.push_back({pieces_[first].var, pieces_[second].var,
                     shared * std::clamp<Cost>(weight, -1, csp::max_weight + 1)});
  };
  if (rule.resources.size() == problem_.resources.size()) {
    pairs.reserve(conflicts_.edge_count());
    conflicts_.each(add_pair);
  } else {
    ConflictGraph(problem_, rule.resources, budget_).each(add_pair);
  }
  others_.push_back(csp::distance_costs(grid_, csp::Axis::row, std::move(pairs), rule.by_distance));
}

template <typename Measure>
void RuleBatch::Tallies<Measure>::add(const Problem& problem, const Tally& rule,
                                      csp::PieceGroup group, Measure (DayMeasure::*make)() const) {
  for (int day = 0; day < problem.days; ++day) {
    const auto [known, is_new] = known_measures.try_emplace({problem, rule, day}, measures.size());
    if (is_new) measures.push_back((known->first.*make)());
    group.measures.push_back(known->second);
  }
  const auto [known, is_new] =
      known_groups.try_emplace({rule.events, group.measures, rule.days, rule.most}, groups.size());
  if (is_new) return groups.push_back(std::move(group));
  Cost& weight = groups[known->second].weight;
  if (__builtin_add_overflow(weight, group.weight, &weight)) throw Error("a price is too large");
}

void RuleBatch::add(const Tally& rule, Cost weight) {
  csp::PieceGroup group{.weight = weight, .window = rule.days, .allowance = rule.most};
  Cost length = 0;
  for (const Index event : rule.events) {
    group.pieces.push_back(
        {pieces_[event].var, rule.of == Tally::Of::starts ? 1 : pieces_[event].length});
    length += group.pieces.back().length;
  }
  const bool counts_periods = rule.of == Tally::Of::periods || rule.of == Tally::Of::starts;
  const Cost window = Cost{std::min(rule.days, problem_.days)} * problem_.periods_per_day;
  if (counts_periods && std::min(length, window) <= rule.most) return;
  if (reads_sites(rule)) {
    journeys_[rule.by_room].add(problem_, rule, std::move(group), &DayMeasure::on_sites);
  } else {
    patterns_.add(problem_, rule, std::move(group), &DayMeasure::on_rows);
  }
}

void RuleBatch::add(const Pairing& rule, Cost weight) {
  // Most relations then need only one table.
  const auto length = [&](Index event) {
    return ignores_lengths(rule.is) ? 1 : problem_.events[event].length;
  };
  for (auto a = rule.events.begin(); a != rule.events.end(); ++a) {
    throw_if_stopped(budget_);
    for (auto b = a + 1; b != rule.events.end(); ++b) {
      const auto [known, is_new] = known_relations_.try_emplace(
          {rule.is, rule.amount, length(*a), length(*b)}, relations_.size());
      if (is_new)
        relations_.push_back(relation(problem_, rule.is, rule.amount, length(*a), length(*b)));
      links_.push_back({pieces_[*a].var, pieces_[*b].var, known->second, weight});
    }
  }
}

void RuleBatch::allow_unplaced(Index event, Cost cost) {
  prices_.push_back({.var = pieces_[event].var, .off_grid = cost});
}

std::vector<csp::CostTermPtr> RuleBatch::terms() && {
  std::vector<csp::CostTermPtr> terms;
  if (!prices_.empty()) terms.push_back(csp::cell_costs(grid_, std::move(prices_)));
  if (!rooms_.empty())
    terms.push_back(csp::variety_costs(grid_, csp::Axis::column, std::move(rooms_)));
  if (!days_.empty()) terms.push_back(csp::variety_costs(grid_, csp::Axis::band, std::move(days_)));
  if (!links_.empty()) terms.push_back(csp::link_costs(grid_, std::move(links_), relations_));
  if (!patterns_.groups.empty()) {
    terms.push_back(
        csp::pattern_costs(grid_, std::move(patterns_.groups), std::move(patterns_.measures)));
  }
  if (!occupancies_.empty()) terms.push_back(csp::occupancy_costs(grid_, std::move(occupancies_)));
  for (auto& [by_room, tallies] : journeys_) {
    auto zones = sites_for(problem_, by_room);
    zones.resize(grid_.columns);
    terms.push_back(csp::zone_costs(grid_, std::move(zones), std::move(tallies.groups),
                                    std::move(tallies.measures)));
  }
  terms.insert(terms.end(), others_.begin(), others_.end());
  return terms;
}

}  // namespace ferz::timetable::detail
