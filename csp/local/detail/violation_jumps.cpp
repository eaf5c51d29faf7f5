#include "csp/local/detail/violation_jumps.hpp"

#include <algorithm>
#include <bit>

#include "csp/base/detail/intervals.hpp"

namespace csp::detail::violation {
namespace {

std::uint32_t divided(std::uint32_t share, std::size_t ways) {
  return ways >= share ? 1 : share / static_cast<std::uint32_t>(std::max<std::size_t>(ways, 1));
}

}  // namespace

JumpFinder::JumpFinder(State& state, Random& random)
    : state_(state), net_(state.network()), random_(random), frozen_(net_.domains.size()) {
  ByVariable<Interval>::Entries entries;
  std::vector<bool> known(net_.domains.size());
  for (const Row& row : net_.rows) {
    if (row.kind != Kind::within || row.guard != Row::Guard::none) continue;
    const auto slots = net_.slots_of(row);
    const auto [var, offset] = slots[0];
    if (known[var]) continue;
    known[var] = true;
    std::vector<Interval> ranges;
    for (std::size_t i = 1; i < slots.size(); i += 2) {
      ranges.push_back({std::max(slots[i].offset - offset, net_.domains[var].min),
                        std::min(slots[i + 1].offset - offset, net_.domains[var].max)});
    }
    for (const Interval range : tidy_ranges(std::move(ranges))) entries.emplace_back(var, range);
  }
  ranges_ = {net_.domains.size(), entries};
}

Value JumpFinder::past_gap(std::uint32_t var, Value value, Value now) const {
  const auto ranges = ranges_[var];
  if (ranges.empty()) return value;
  const auto above = std::ranges::lower_bound(ranges, value, {}, &Interval::max);
  if (above == ranges.end()) return ranges.back().max;
  if (above->contains(value)) return value;
  return value > now || above == ranges.begin() ? above->min : std::prev(above)->max;
}

void JumpFinder::freeze(std::uint32_t var) {
  frozen_[var] = true;
  left_.push_back({var, state_.values()[var]});
}

void JumpFinder::thaw() {
  for (const Jump& jump : left_) frozen_[jump.var] = false;
  left_.clear();
}

template <typename Take>
void JumpFinder::sample(std::size_t size, std::uint32_t most, const Take& take) {
  // An odd stride reaches every number below a power of two.
  const std::size_t mask = std::bit_ceil(size) - 1;
  const std::uint64_t bits = random_.next();
  const std::size_t stride = (bits >> 32) | 1;
  std::size_t seen = 0;
  for (std::size_t i = bits & mask; most > 0 && seen < size; i = (i + stride) & mask) {
    if (i >= size) continue;
    ++seen;
    if (take(i)) --most;
  }
  state_.charge(2 + seen);
}

std::span<const Jump> JumpFinder::for_row(std::uint32_t row, std::uint32_t share) {
  jumps_.clear();
  descents_ = 256;
  const Row& violated = net_.rows[row];
  const Atom& condition = violated.condition;
  if (violated.guard == Row::Guard::none) {
    satisfy(row, share);
  } else if (condition.holds(state_.values()[condition.var.index()])) {
    make(!condition, divided(share, 2));
    satisfy(row, divided(share, 2));
  } else {
    make(condition, divided(share, 2));
    falsify(row, divided(share, 2));
  }
  return jumps_;
}

void JumpFinder::satisfy(std::uint32_t row, std::uint32_t share) {
  const Row& broken = net_.rows[row];
  if (broken.kind <= Kind::equal) return shift(row, -state_.total(row), share);
  if (broken.is_sum()) return falsify(row, share);
  const auto slots = net_.slots_of(broken);
  if (broken.is_function()) {
    const auto result = state_.result(broken);
    if (result && broken.output != slots.back().var) move(slots.back(), *result, divided(share, 2));
    aim(broken, state_.value(slots.back()), share);
  } else if (broken.kind == Kind::within) {
    sample(slots.size() - 1, share, [&](std::size_t i) {
      move(slots[0], slots[i + 1].offset, 1);
      return true;
    });
  } else if (broken.kind == Kind::table) {
    sample(slots.size() - broken.width, share, [&](std::size_t i) {
      const std::size_t before = jumps_.size();
      move(slots[i % broken.width], slots[broken.width + i].offset, 1);
      return jumps_.size() > before;
    });
  } else if (broken.kind == Kind::apart) {
    for (std::size_t i = 0; i < slots.size(); i += 4) {
      part(slots.subspan(i, 2), slots.subspan(i + 2, 2), divided(share, 6));
      part(slots.subspan(i + 2, 2), slots.subspan(i, 2), divided(share, 6));
    }
  } else if (broken.kind == Kind::cumulative) {
    unload(broken, share);
  } else {
    vary_some(slots, share);
  }
}

/// Where any change will do, this serves to satisfy a row as well.
void JumpFinder::falsify(std::uint32_t row, std::uint32_t share) {
  const Row& kept = net_.rows[row];
  const Wide total = state_.total(row);
  if (!kept.is_sum()) return vary_some(net_.slots_of(kept), share);
  if (kept.kind == Kind::at_most) return shift(row, 1 - total, share);
  if (kept.kind == Kind::not_equal && total != 0) return shift(row, -total, share);
  const auto summands = net_.summands_of(kept);
  sample(summands.size(), share, [&](std::size_t i) {
    const Summand& summand = summands[i];
    const std::uint32_t each = divided(share, summands.size());
    if (summand.of == Summand::Of::variable) {
      vary(summand.var, each);
    } else {
      const bool holds = summand.at(state_.values()[summand.var]) == 1;
      shift(summand, holds ? -summand.factor : summand.factor, false, each);
    }
    return can_move(summand.var);
  });
}

void JumpFinder::shift(std::uint32_t row, Wide change, std::uint32_t share) {
  const Row& sum = net_.rows[row];
  const auto summands = net_.summands_of(sum);
  const std::size_t first = chosen_.size();
  const auto values = state_.values();
  sample(summands.size(), share, [&](std::size_t i) {
    const Summand& s = summands[i];
    const bool up = (s.factor > 0) == (change > 0);
    const Interval range = s.of == Summand::Of::variable ? net_.domains[s.var] : Interval{0, 1};
    if (s.at(values[s.var]) == (up ? range.max : range.min)) return false;
    if (s.var == sum.output || frozen_[s.var]) return false;
    chosen_.push_back(&s);
    return true;
  });
  const std::size_t last = chosen_.size();
  for (std::size_t i = first; i < last; ++i) {
    shift(*chosen_[i], change, sum.kind != Kind::at_most, divided(share, last - first));
  }
  chosen_.resize(first);
}

void JumpFinder::shift(const Summand& summand, Wide change, bool exactly, std::uint32_t share) {
  const bool up = (summand.factor > 0) == (change > 0);
  const Slot slot{summand.var, 0};
  if (summand.of == Summand::Of::at_least) return move(slot, summand.value - (up ? 0 : 1), share);
  if (summand.of == Summand::Of::equal) {
    return up ? move(slot, summand.value, share) : vary(summand.var, share);
  }
  Wide steps = 1;
  const Wide size = change < 0 ? -change : change;
  const Value factor = std::abs(summand.factor);
  if (size > factor && net_.domains[summand.var].size() > 2) {
    // An equation may be missed on either side.
    steps = (size + (exactly && random_.below(2) == 0 ? 0 : factor - 1)) / factor;
  }
  move(slot, state_.value(slot) + (up ? steps : -steps), share);
}

void JumpFinder::aim(const Row& row, Wide result, std::uint32_t share) {
  const auto slots = net_.slots_of(row);
  const auto arguments = slots.first(slots.size() - 1);
  if (row.kind == Kind::element) return aim_index(slots, result, share);
  if (row.kind == Kind::maximum || row.kind == Kind::minimum) {
    const auto beyond = [&](Value x) {
      return row.kind == Kind::maximum ? x > result : x < result;
    };
    const bool too_far = beyond(*state_.result(row));
    sample(arguments.size(), share, [&](std::size_t i) {
      if (too_far && !beyond(state_.value(arguments[i]))) return false;
      move(arguments[i], result, divided(share, too_far ? 2 : arguments.size()));
      return true;
    });
    return;
  }
  const std::uint64_t side = random_.below(2);
  const Value other = state_.value(arguments[side == 0 ? arguments.size() - 1 : 0]);
  const std::size_t before = jumps_.size();
  if (row.kind == Kind::absolute) {
    move(slots[0], (other < 0) == (random_.below(4) > 0) ? -result : result, divided(share, 2));
  } else if (row.kind == Kind::product && other != 0) {
    move(slots[side], result / other, divided(share, 2));
  } else if (row.kind == Kind::quotient && side == 0) {
    move(slots[0], result * other, divided(share, 2));
  } else if (row.kind == Kind::modulo && side == 0) {
    move(slots[0], state_.value(slots[0]) + result - state_.result(row).value_or(0),
         divided(share, 2));
  }
  if (share > 1 || jumps_.size() == before) vary_some(arguments, divided(share, 2));
}

void JumpFinder::aim_index(std::span<const Slot> slots, Wide result, std::uint32_t share) {
  const auto list = slots.first(slots.size() - 2);
  const Slot index = slots[list.size()];
  const Value at = state_.value(index);
  const bool inside = at >= 0 && at < std::ssize(list);
  const Value now = inside ? state_.value(list[static_cast<std::size_t>(at)]) : 0;
  if (inside) move(list[static_cast<std::size_t>(at)], result, divided(share, 2));
  if (!can_move(index.var)) return;
  // Either the items that are just right, or all that lie in the right direction.
  const std::size_t before = jumps_.size();
  for (bool exact = random_.below(4) == 0; jumps_.size() == before; exact = false) {
    sample(list.size(), share, [&](std::size_t i) {
      const Value item = state_.value(list[i]);
      const bool nearer = !inside || (result > now ? item > now : item < now);
      const auto position = static_cast<Value>(i);
      if (exact ? item != result : !nearer) return false;
      if (!net_.domains[index.var].contains(position - index.offset)) return false;
      move(index, position, 1);
      return true;
    });
    if (!exact) break;
  }
}

/// Each is a start and a length. The first should end before the second starts.
void JumpFinder::part(std::span<const Slot> first, std::span<const Slot> second,
                      std::uint32_t share) {
  const Wide start = state_.value(first[0]);
  const Wide length = state_.value(first[1]);
  const Wide next = state_.value(second[0]);
  move(first[0], next - length, share);
  move(first[1], std::max(next - start, Wide{0}), share);
  move(second[0], start + length, share);
}

void JumpFinder::unload(const Row& cumulative, std::uint32_t share) {
  const auto slots = net_.slots_of(cumulative);
  const Value time = state_.overload(cumulative).time;
  std::span<const Slot> previous;
  sample(slots.size() / 4, 1 + divided(share, 6), [&](std::size_t i) {
    const auto task = slots.subspan(4 * i, 4);
    const Value start = state_.value(task[0]);
    if (start > time || start + state_.value(task[1]) <= time) return false;
    if (state_.value(task[2]) <= 0 || state_.value(task[3]) == 0) return false;
    if (previous.empty()) {
      vary(task[0].var, 2);
    } else {
      part(previous, task, 1);
      part(task, previous, 1);
    }
    move(task[2], state_.value(task[2]) - 1, 1);
    move(task[3], 0, 1);
    previous = task;
    return true;
  });
  move(slots.back(), state_.value(slots.back()) + 1, 1);
}

void JumpFinder::make(const Atom& atom, std::uint32_t share) {
  if (atom.relation == Relation::not_equal) return vary(atom.var.index(), share);
  move({atom.var.index(), 0}, atom.value, share);
}

void JumpFinder::move(Slot slot, Wide target, std::uint32_t share) {
  const Interval domain = net_.domains[slot.var];
  const Value now = state_.values()[slot.var];
  const Value value = past_gap(slot.var, nearest_in(domain, target - slot.offset), now);
  state_.charge(1);
  if (value == now || frozen_[slot.var]) return;
  const std::uint32_t row = net_.definers[slot.var];
  if (row == nobody) return jumps_.push_back({slot.var, value});
  if (descents_ == 0) return;
  --descents_;
  const Row& definer = net_.rows[row];
  if (definer.guard == Row::Guard::iff) {
    definer.condition.holds(value) ? satisfy(row, share) : falsify(row, share);
  } else if (definer.is_sum()) {
    shift(row, -state_.total(row) - Wide{definer.output_factor} * (value - now), share);
  } else {
    aim(definer, value + net_.slots_of(definer).back().offset, share);
  }
}

void JumpFinder::vary(std::uint32_t var, std::uint32_t share) {
  if (!can_move(var)) return;
  const Interval domain = net_.domains[var];
  const Value now = state_.values()[var];
  const Slot slot{var, 0};
  if (domain.size() <= share + 1) {
    for (Value value = domain.min; value <= domain.max; ++value) {
      move(slot, value, divided(share, domain.size() - 1));
    }
    return;
  }
  if (!left_.empty()) move(slot, left_.front().value, 1);
  for (std::uint32_t i = 0; i < share; ++i) {
    if (domain.size() > 64 && random_.below(2) == 0) {
      // Steps of every order of size.
      const auto order = random_.below(static_cast<std::uint64_t>(std::bit_width(domain.size())));
      const auto step = static_cast<Value>(1 + random_.below(std::uint64_t{1} << order));
      move(slot, now + (random_.below(2) == 0 ? step : -step), 1);
    } else {
      const Value other = domain.min + static_cast<Value>(random_.below(domain.size() - 1));
      move(slot, other + (other >= now ? 1 : 0), 1);
    }
  }
}

void JumpFinder::vary_some(std::span<const Slot> slots, std::uint32_t share) {
  sample(slots.size(), share, [&](std::size_t i) {
    vary(slots[i].var, divided(share, slots.size()));
    return can_move(slots[i].var);
  });
}

}  // namespace csp::detail::violation
