#include "csp/core/store.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "csp/base/budget.hpp"
#include "csp/base/detail/bits.hpp"
#include "csp/core/detail/store_access.hpp"
#include "csp/core/past.hpp"

namespace csp {
namespace {

unsigned events_for(bool min_moved, bool max_moved, std::uint64_t size_left) {
  return static_cast<unsigned>(Event::domain) |
         (static_cast<unsigned>(Event::lower) * static_cast<unsigned>(min_moved)) |
         (static_cast<unsigned>(Event::upper) * static_cast<unsigned>(max_moved)) |
         (static_cast<unsigned>(Event::fixed) * static_cast<unsigned>(size_left == 1));
}

}  // namespace

Store::Store(const detail::VarRegistry& registry, std::span<const Interval> domains,
             const Budget& budget)
    : budget_(budget), registry_(registry), root_(domains) {
  domains_.reserve(domains.size());
  for (const Interval& range : domains) {
    const bool wide = range.size() > 64;
    domains_.push_back(
        {range.min, range.max, range.size(), ~std::uint64_t{0}, 0, wide, false, 0, 0});
    if (wide) holes_.resize(domains.size());
  }
}

bool Store::stopping() const { return budget_.stopped(); }

bool Store::impose(const Atom& atom, Hint hint) {
  switch (atom.relation) {
    case Relation::equal:
      return fix(atom.var, atom.value, hint);
    case Relation::not_equal:
      return remove(atom.var, atom.value, hint);
    case Relation::at_most:
      return set_max(atom.var, atom.value, hint);
    case Relation::at_least:
      return set_min(atom.var, atom.value, hint);
  }
  return false;
}

bool Store::fail(Hint hint) {
  conflict_ = {std::nullopt, cause_, hint};
  return false;
}

bool Store::wipe_out(const Atom& atom, Hint hint) {
  conflict_ = {atom, cause_, hint};
  return false;
}

[[gnu::noinline]] void Store::record(const Atom& atom, Hint hint) {
  const Domain& d = domain(atom.var);
  auto& last = last_record_[atom.var.index()];
  const Interval bounds{d.min, d.max};
  const auto moved =
      last == none || records_[last].before != bounds ? last : records_[last].previous_move;
  constexpr std::size_t stretch = 1 << 13;
  const bool is_near = moved != none && moved / stretch == records_.size() / stretch;
  const auto far = is_near ? records_[moved].far_move : moved;
  records_.push_back({{atom, cause_, hint}, propagator_, level_, last, moved, bounds, far});
  last = static_cast<std::uint32_t>(records_.size() - 1);
  if (atom.relation != Relation::not_equal) return;

  // A variable too wide for a place has its records searched.
  constexpr std::uint64_t most_places = 1 << 24;
  HolePlaces& places = hole_places_[atom.var.index()];
  if (places.values.size() == 0) {
    const Interval range = root(atom.var);
    if (range.size() > (most_places - hole_records_.size()) / 16) return;
    places = {range, hole_records_.size()};
    hole_records_.resize(hole_records_.size() + range.size(), none);
    for (auto at = records_[last].previous; at != none; at = records_[at].previous) {
      const Atom& earlier = *records_[at].change.atom;
      if (earlier.relation == Relation::not_equal) hole_records_[places.of(earlier.value)] = at;
    }
  }
  hole_records_[places.of(atom.value)] = last;
}

std::uint32_t Store::hole_record(Var var, Value value) const {
  if (domain(var).wide && holes_[var.index()].in_gap(value)) return none;
  const Atom hole{var, Relation::not_equal, value};
  const HolePlaces& places = hole_places_[var.index()];
  if (places.values.size() > 0) {
    const auto at = places.values.contains(value) ? hole_records_[places.of(value)] : none;
    return at < records_.size() && records_[at].change.atom == hole ? at : none;
  }
  auto at = last_record_[var.index()];
  while (at != none && records_[at].change.atom != hole) at = records_[at].previous;
  return at;
}

Store::Domain& Store::edit(const Atom& atom, Hint hint) {
  if (recording_) [[unlikely]] {
    record(atom, hint);
  }
  Domain& d = domains_[atom.var.index()];
  saved_.push_if(d.saved_at != level_, {d, atom.var.index()});
  d.saved_at = level_;
  return d;
}

[[gnu::flatten]] bool Store::remove_candidate(Var var, Value value, Hint hint) {
  const Atom gone{var, Relation::not_equal, value};
  if (fixed(var)) return wipe_out(gone, hint);
  if (domain(var).wide) [[unlikely]] {
    if (!holes_[var.index()].insert(value)) return true;
    if (level_ > 0) punched_.push_back({var, value});
  }
  Domain& d = edit(gone, hint);
  const unsigned events = events_for(value == d.min, value == d.max, --d.size);
  if (!d.wide) d.bits ^= std::uint64_t{1} << (value & 63);
  if (!d.wide || (events & static_cast<unsigned>(Event::bounds)) != 0) {
    d.min = skip_up(var, d.min);
    d.max = skip_down(var, d.max);
  }
  raise(d, var, events);
  return true;
}

/// Finds the terms that have the value before it removes any, so that the search needs no branch.
template <typename Item>
[[gnu::flatten]] bool Store::remove_from_each(std::span<const Item> items, Value value, Hint hint) {
  constexpr std::size_t stretch = 64;
  std::array<const Item*, stretch> holders;
  for (; !items.empty(); items = items.subspan(std::min(stretch, items.size()))) {
    std::size_t count = 0;
    for (const Item& item : items.first(std::min(stretch, items.size()))) {
      const Term term = item;
      holders[count] = &item;
      count += static_cast<std::size_t>(domain(term).may_contain(value - term.offset()));
    }
    for (const Item* holder : std::span(holders).first(count)) {
      const Term term = *holder;
      // Asked again, since a variable may come twice.
      if (!remove(term, value, hint)) return false;
    }
  }
  return true;
}

bool Store::remove_from_all(std::span<const Term> terms, Value value, Hint hint) {
  return remove_from_each(terms, value, hint);
}

bool Store::remove_from_all(std::span<const Var> vars, Value value, Hint hint) {
  return remove_from_each(vars, value, hint);
}

bool detail::StoreAccess::remove_masks(Store& store, const Var* vars, const std::uint64_t* masks,
                                       std::uint64_t which, Value shift) {
  Store::Domain* const domains = store.domains_.data();
  const std::uint32_t level = store.level_;
  // Most domains lose something, so all are treated alike, without a branch.
  for (; which != 0; which &= which - 1) {
    const int i = std::countr_zero(which);
    Store::Domain& d = domains[vars[i].index()];
    const Value min = d.min;
    const auto last = static_cast<int>(d.max - min);
    const auto gone = std::rotl(masks[i], static_cast<int>(shift & 63));
    const auto left =
        std::rotr(d.bits & ~gone, static_cast<int>(min & 63)) & ~std::uint64_t{0} >> (63 - last);
    if (left == 0) return store.fail(0);
    store.saved_.push_if(d.saved_at != level, {d, vars[i].index()});
    const int low = std::countr_zero(left);
    const int high = 63 - std::countl_zero(left);
    const auto size = count_bits(left);
    const unsigned events =
        events_for(low != 0, high != last, size) * static_cast<unsigned>(size != d.size);
    d.saved_at = level;
    d.bits &= ~gone;
    d.min = min + low;
    d.max = min + high;
    d.size = size;
    store.raise(d, vars[i], events);
  }
  return true;
}

[[gnu::flatten]] bool Store::narrow(const Atom& atom, Hint hint) {
  const Var var = atom.var;
  const Domain& before = domain(var);
  if (atom.value < before.min || atom.value > before.max) return wipe_out(atom, hint);
  Interval left{atom.relation == Relation::at_most ? before.min : atom.value,
                atom.relation == Relation::at_least ? before.max : atom.value};
  std::uint64_t size = 0;
  if (before.wide) {
    left = {skip_up(var, left.min), skip_down(var, left.max)};
    if (left.min > left.max) return wipe_out(atom, hint);
    size = left.size() - holes_[var.index()].count(left.min, left.max);
  } else {
    const auto bits = std::rotr(before.bits, static_cast<int>(left.min & 63)) &
                      ~std::uint64_t{0} >> (63 - (left.max - left.min));
    if (bits == 0) return wipe_out(atom, hint);
    left = {left.min + std::countr_zero(bits), left.min + 63 - std::countl_zero(bits)};
    size = detail::count_bits(bits);
  }

  Domain& d = edit(atom, hint);
  const bool min_moved = std::exchange(d.min, left.min) != left.min;
  const bool max_moved = std::exchange(d.max, left.max) != left.max;
  d.size = size;
  // From here down the tree its bits will do, unless a hole may have to be explained.
  if (d.wide && left.size() <= 64 && !recording_ && !holes_[var.index()].has_gaps()) {
    d.bits = ~holes_[var.index()].bits_from(left.min);
    d.wide = false;
  }
  raise(d, var, events_for(min_moved, max_moved, size));
  return true;
}

bool Past::contains(Term term, Value value) const {
  if (store_.contains(term, value)) return true;
  const Var var = term.var();
  value -= term.offset();
  if (store_.punched(var, value)) {
    if (!store_.recording_) return false;
    const auto at = store_.hole_record(var, value);
    return at != Store::none && at >= time_;
  }
  return bounds(var).contains(value);
}

}  // namespace csp
