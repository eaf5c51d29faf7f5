#include "csp/core/store.hpp"

#include <algorithm>
#include <array>

#include "csp/base/stop.hpp"

namespace csp {
namespace {

unsigned events_for(bool bound_moved, std::uint64_t size_left) {
  return static_cast<unsigned>(Event::domain) |
         (static_cast<unsigned>(Event::bounds) * static_cast<unsigned>(bound_moved)) |
         (static_cast<unsigned>(Event::fixed) * static_cast<unsigned>(size_left == 1));
}

}  // namespace

Store::Store(const detail::Roster& roster, std::span<const Interval> domains,
             const detail::Stop& stop)
    : stop_(stop), roster_(roster) {
  domains_.reserve(domains.size());
  for (const Interval& range : domains) {
    const bool wide = range.size() > 64;
    domains_.push_back(
        {range.min, range.max, range.size(), ~std::uint64_t{0}, 0, wide, false, 0, 0});
    if (wide) holes_.resize(domains.size());
  }
}

bool Store::stopping() const { return stop_.requested(); }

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
  records_.push_back({{atom, cause_, hint}, propagator_, level_, last, {d.min, d.max}});
  last = static_cast<std::uint32_t>(records_.size() - 1);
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
  const bool bound_moved = std::min(value - d.min, d.max - value) == 0;
  --d.size;
  if (!d.wide) d.bits ^= std::uint64_t{1} << (value & 63);
  if (!d.wide || bound_moved) {
    d.min = skip_up(var, d.min);
    d.max = skip_down(var, d.max);
  }
  raise(d, var, events_for(bound_moved, d.size));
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

bool Store::narrow(const Atom& atom, Hint hint) {
  const Var var = atom.var;
  Interval left{min(var), max(var)};
  if (!left.contains(atom.value)) return wipe_out(atom, hint);
  if (atom.relation != Relation::at_most) left.min = skip_up(var, atom.value);
  if (atom.relation != Relation::at_least) left.max = skip_down(var, atom.value);
  if (left.min > left.max) return wipe_out(atom, hint);

  Domain& d = edit(atom, hint);
  d.min = left.min;
  d.max = left.max;
  if (left.min == left.max) {
    d.size = 1;
  } else if (d.wide) {
    d.size = left.size() - holes_[var.index()].count(left.min, left.max);
  } else {
    const auto from_min = std::rotr(d.bits, static_cast<int>(left.min & 63));
    d.size = static_cast<std::uint64_t>(std::popcount(from_min << (64 - left.size())));
  }
  raise(d, var, events_for(true, d.size));
  return true;
}

}  // namespace csp
