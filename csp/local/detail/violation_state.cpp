#include "csp/local/detail/violation_state.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace csp::detail::violation {
namespace {

/// Most totals fit in 64 bits, which convert much faster.
double as_double(Wide number) {
  const auto narrow = static_cast<Value>(number);
  return narrow == number ? static_cast<double>(narrow) : static_cast<double>(number);
}

double distance_of_sum(Kind kind, Wide total) {
  if (kind == Kind::at_most) return total > 0 ? as_double(total) : 0;
  if (kind == Kind::equal) return std::abs(as_double(total));
  return (kind == Kind::odd ? (total & 1) == 0 : total == 0) ? 1 : 0;
}

}  // namespace

State::State(Network network) : net_(std::move(network)), live_(net_.rows.size()) {
  std::array<ByVariable<Edge>::Entries, 3> edges;
  const auto link = [&](const Summand& s, std::uint32_t row) {
    if (net_.is_fixed(s.var)) return;
    edges[static_cast<std::size_t>(s.of)].emplace_back(s.var, Edge{s.value, s.factor, row});
  };
  for (std::uint32_t i = 0; i < net_.rows.size(); ++i) {
    const Row& row = net_.rows[i];
    live_[i].kind = row.kind;
    live_[i].plain = row.is_sum() && row.guard == Row::Guard::none;
    live_[i].defines = row.output != nobody;
    if (row.is_sum()) {
      for (const Summand& summand : net_.summands_of(row)) link(summand, i);
    } else {
      for (const Slot& slot : net_.slots_of(row)) link({0, 0, slot.var, Summand::Of::variable}, i);
    }
    if (row.guard == Row::Guard::none) continue;
    const auto [var, relation, value] = row.condition;
    const bool names_value = relation == Relation::equal || relation == Relation::not_equal;
    const bool wide = net_.domains[var.index()].size() > 2;
    link({0, value, var.index(), names_value && wide ? Summand::Of::equal : Summand::Of::variable},
         i);
  }
  for (auto& entries : std::span(edges).subspan(1)) {
    std::ranges::stable_sort(entries, {}, [](const auto& entry) { return entry.second.value; });
  }
  const std::size_t count = net_.domains.size();
  linear_ = {count, edges[0]};
  equal_ = {count, edges[1]};
  at_least_ = {count, edges[2]};
  for (const Interval domain : net_.domains) values_.push_back(nearest_in(domain, 0));
}

void State::load(std::span<const Value> values) {
  for (std::size_t var = 0; var < values.size(); ++var) {
    values_[var] = nearest_in(net_.domains[var], values[var]);
  }
  for (std::uint32_t i = 0; i < net_.rows.size(); ++i) {
    const Row& row = net_.rows[i];
    Wide& total = live_[i].total = row.constant;
    if (row.is_sum()) {
      for (const Summand& s : net_.summands_of(row)) total += Wide{s.factor} * s.at(values_[s.var]);
    }
    if (row.output != nobody) {
      const Value output = output_of(i);
      total += Wide{row.output_factor} * (output - std::exchange(values_[row.output], output));
    }
    live_[i].violation = measure(i);
    file(i);
  }
  work_ += net_.size() / 2;
}

void State::set_constant(std::uint32_t row, Wide constant) {
  live_[row].total += constant - std::exchange(net_.rows[row].constant, constant);
  live_[row].violation = measure(row);
  file(row);
}

inline void State::touch(std::uint32_t row, Wide change) {
  Live& live = live_[row];
  if (!live.touched) {
    live.touched = true;
    old_rows_.push_back({live.total, live.violation, row});
    if (live.defines) {
      stale_.push_back(row);
      std::ranges::push_heap(stale_, std::greater{});
    }
  }
  live.total += change;
}

void State::assign(std::uint32_t var, Value value) {
  const Value old = std::exchange(values_[var], value);
  if (old == value) return;
  old_values_.push_back({var, old});
  work_ += 2;
  for (const Edge& edge : linear_[var]) touch(edge.row, Wide{edge.factor} * (value - old));
  const auto touch_between = [&](std::span<const Edge> edges, Value min, Value max, Value sign) {
    auto edge = std::ranges::lower_bound(edges, min, {}, &Edge::value);
    for (; edge != edges.end() && edge->value <= max; ++edge) touch(edge->row, sign * edge->factor);
    work_ += 2;
  };
  if (const auto edges = equal_[var]; !edges.empty()) {
    touch_between(edges, old, old, -1);
    touch_between(edges, value, value, 1);
  }
  if (const auto edges = at_least_[var]; !edges.empty()) {
    touch_between(edges, std::min(old, value) + 1, std::max(old, value), value > old ? 1 : -1);
  }
}

double State::apply(Jump jump) {
  const std::size_t first = old_rows_.size();
  assign(jump.var, jump.value);
  while (!stale_.empty()) {
    std::ranges::pop_heap(stale_, std::greater{});
    const std::uint32_t row = stale_.back();
    stale_.pop_back();
    assign(net_.rows[row].output, output_of(row));
    work_ += 2;
  }
  double delta = 0;
  for (const Saved& saved : std::span(old_rows_).subspan(first)) {
    Live& live = live_[saved.row];
    live.touched = false;
    live.violation = live.plain ? distance_of_sum(live.kind, live.total) : measure(saved.row);
    delta += live.weight * (live.violation - saved.violation);
  }
  work_ += old_rows_.size() - first;
  return delta;
}

void State::undo(Mark mark) {
  for (; old_values_.size() > mark.jumps; old_values_.pop_back()) {
    values_[old_values_.back().var] = old_values_.back().value;
  }
  for (; old_rows_.size() > mark.rows; old_rows_.pop_back()) {
    const Saved& saved = old_rows_.back();
    live_[saved.row].total = saved.total;
    live_[saved.row].violation = saved.violation;
  }
}

void State::commit() {
  for (const Saved& saved : old_rows_) file(saved.row);
  old_rows_.clear();
  old_values_.clear();
}

void State::file(std::uint32_t row) {
  std::uint32_t& position = live_[row].position;
  if ((live_[row].violation > 0) == (position != nobody)) return;
  if (position == nobody) {
    position = static_cast<std::uint32_t>(violated_.size());
    violated_.push_back(row);
  } else {
    violated_[position] = violated_.back();
    live_[violated_.back()].position = position;
    violated_.pop_back();
    position = nobody;
  }
}

/// It stays in its domain. What is then missing is the violation of the row.
Value State::output_of(std::uint32_t row) {
  const Row& definer = net_.rows[row];
  const Interval domain = net_.domains[definer.output];
  const Value now = values_[definer.output];
  if (definer.guard == Row::Guard::iff) {
    return definer.condition.holds(domain.max) == (distance(row) == 0) ? domain.max : domain.min;
  }
  if (definer.is_sum()) return nearest_in(domain, now - definer.output_factor * live_[row].total);
  const auto wanted = result(definer);
  return wanted ? nearest_in(domain, *wanted - net_.slots_of(definer).back().offset) : now;
}

double State::measure(std::uint32_t row) {
  const Row& guarded = net_.rows[row];
  if (guarded.guard == Row::Guard::none) return distance(row);
  if (guarded.output != nobody) return 0;
  ++work_;
  if (guarded.condition.holds(values_[guarded.condition.var.index()])) return distance(row);
  if (guarded.guard == Row::Guard::implies || distance(row) > 0) return 0;
  return guarded.kind == Kind::at_most ? as_double(1 - live_[row].total) : 1;
}

std::optional<Value> State::result(const Row& row) {
  const auto slots = net_.slots_of(row);
  const Value x = value(slots[0]);
  const Value y = value(slots[slots.size() - 2]);
  ++work_;
  switch (row.kind) {
    case Kind::element:
      if (y < 0 || y + 2 >= std::ssize(slots)) return std::nullopt;
      return value(slots[static_cast<std::size_t>(y)]);
    case Kind::product:
      return nearest_in({-4 * max_value, 4 * max_value}, Wide{x} * y);
    case Kind::quotient:
      return y == 0 ? std::nullopt : std::optional(x / y);
    case Kind::modulo:
      return y == 0 ? std::nullopt : std::optional(x % y);
    case Kind::absolute:
      return std::abs(x);
    default:
      break;
  }
  Value best = x;
  for (const Slot slot : slots.first(slots.size() - 1)) {
    best = row.kind == Kind::maximum ? std::max(best, value(slot)) : std::min(best, value(slot));
  }
  work_ += slots.size() / 6;
  return best;
}

double State::distance(std::uint32_t row) {
  const Row& measured = net_.rows[row];
  if (measured.is_sum()) return distance_of_sum(measured.kind, live_[row].total);
  const auto slots = net_.slots_of(measured);
  if (measured.is_function()) {
    const auto wanted = result(measured);
    if (wanted) return std::abs(static_cast<double>(*wanted - value(slots.back())));
    // To be undefined must not look better than to be wrong.
    return static_cast<double>(net_.domains[slots.back().var].size());
  }
  work_ += 1 + slots.size() / 4;
  Wide least = 4 * max_value;
  switch (measured.kind) {
    case Kind::within:
      for (std::size_t i = 1; i < slots.size(); i += 2) {
        const Wide x = value(slots[0]);
        least = std::min(least, std::max({slots[i].offset - x, x - slots[i + 1].offset, Wide{0}}));
      }
      return as_double(least);
    case Kind::apart:
      for (std::size_t i = 0; i < slots.size(); i += 4) {
        const Wide gap = value(slots[i + 2]) - value(slots[i]);
        const Value first = value(slots[i + 1]);
        const Value second = value(slots[i + 3]);
        if (first <= 0 || second <= 0) return 0;
        least = std::min({least, first - gap, second + gap});
      }
      return least > 0 ? as_double(least) : 0;
    case Kind::table:
      return distance_to_table(measured);
    case Kind::circuit:
    case Kind::subcircuit:
      return distance_to_circuit(measured);
    case Kind::cumulative:
      return overload(measured).area;
    default:
      break;
  }
  scratch_.clear();
  for (const Slot slot : slots) scratch_.push_back(value(slot));
  work_ += 5 + 2 * slots.size();
  return measured.definition->holds(scratch_) ? 0 : 1;
}

/// The fewest terms that have to change.
double State::distance_to_table(const Row& row) {
  const auto slots = net_.slots_of(row);
  std::uint32_t least = row.width;
  for (std::size_t first = row.width; least > 0 && first + row.width <= slots.size();
       first += row.width) {
    std::uint32_t wrong = 0;
    for (std::size_t i = 0; i < row.width && wrong < least; ++i) {
      wrong += value(slots[i]) == slots[first + i].offset ? 0 : 1;
    }
    least = wrong;
  }
  return least;
}

/// The cycles beyond the first. Other rows see to it that the successors are a permutation.
double State::distance_to_circuit(const Row& row) {
  const auto next = net_.slots_of(row);
  const Value size = std::ssize(next);
  // The start of the walk that first came to each position.
  scratch_.assign(next.size(), -1);
  double cycles = 0;
  for (Value start = 0; start < size; ++start) {
    Value at = start;
    for (; at >= 0 && at < size && scratch_[at] < 0; at = value(next[at])) scratch_[at] = start;
    if (at < 0 || at >= size || scratch_[at] != start) continue;
    if (row.kind == Kind::circuit || value(next[at]) != at) ++cycles;
  }
  work_ += next.size() / 4;
  return std::max(cycles - 1, 0.0);
}

State::Overload State::overload(const Row& cumulative) {
  const auto slots = net_.slots_of(cumulative);
  events_.clear();
  for (std::size_t i = 0; i + 1 < slots.size(); i += 4) {
    const Value start = value(slots[i]);
    const Value duration = value(slots[i + 1]);
    const Value demand = value(slots[i + 2]);
    if (duration <= 0 || demand <= 0 || value(slots[i + 3]) == 0) continue;
    events_.emplace_back(start, demand);
    events_.emplace_back(start + duration, -demand);
  }
  std::ranges::sort(events_);
  work_ += 2 * events_.size();
  const Value capacity = value(slots.back());
  if (capacity < 0) return {1 - static_cast<double>(capacity), 0};
  Overload found;
  Wide excess = -capacity;
  for (std::size_t i = 0; i + 1 < events_.size(); ++i) {
    excess += events_[i].second;
    if (excess <= 0) continue;
    if (found.area == 0) found.time = events_[i].first;
    found.area += as_double(excess) * as_double(Wide{events_[i + 1].first} - events_[i].first);
  }
  return found;
}

}  // namespace csp::detail::violation
