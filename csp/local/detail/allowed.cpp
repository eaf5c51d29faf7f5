#include "csp/local/detail/allowed.hpp"
#include "csp/base/detail/intervals.hpp"

namespace csp::detail {

Allowed::Allowed(std::span<const Interval> domains) {
  entries_.reserve(domains.size());
  for (const Interval domain : domains) entries_.push_back({domain});
}

void Allowed::impose(const Atom& atom) {
  Entry& entry = entries_[atom.var.index()];
  if (atom.relation != Relation::not_equal) {
    entry.range = narrowed(entry.range, atom);
    return;
  }
  if (!entry.range.contains(atom.value)) return;
  if (entry.first_word == whole) {
    entry.origin = entry.range.min;
    entry.first_word = entry.range.size() > most_bits ? listed : holes_.size();
    if (entry.first_word != listed) holes_.resize(holes_.size() + (entry.range.size() + 63) / 64);
  }
  if (entry.first_word == listed) {
    far_holes_.emplace_back(atom.var.index(), atom.value);
  } else {
    const auto bit = static_cast<std::uint64_t>(atom.value - entry.origin);
    holes_[entry.first_word + bit / 64] |= std::uint64_t{1} << bit % 64;
  }
}

void Allowed::close() {
  std::sort(far_holes_.begin(), far_holes_.end());
  for (std::uint32_t var = 0; var < entries_.size(); ++var) {
    Interval& range = entries_[var].range;
    while (range.size() > 0 && !contains(var, range.min)) ++range.min;
    while (range.size() > 0 && !contains(var, range.max)) --range.max;
  }
}

bool Allowed::any_empty() const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [](const Entry& entry) { return entry.range.size() == 0; });
}

Value Allowed::any(std::uint32_t var, Random& random) const {
  const Interval range = entries_[var].range;
  for (;;) {
    const Value value = range.min + static_cast<Value>(random.below(range.size()));
    if (contains(var, value)) return value;
  }
}

}  // namespace csp::detail
